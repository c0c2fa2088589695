package io.h2h.doctor;

import com.google.common.collect.Maps;
import io.h2h.api.Settings;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Dictionary;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;

/** What the container says of itself. */
record Karaf(BundleContext context, ConfigurationAdmin admin) {
    private static final String LDAP_REALM_BUNDLE = "h2h-console-guard";

    Installation installation() {
        Map<String, Settings> configurations = new TreeMap<>();
        try {
            for (Configuration file :
                    Objects.requireNonNullElse(admin.listConfigurations(null), new Configuration[0])) {
                Dictionary<String, Object> values = file.getProperties();
                if (values != null) {
                    // The pool's settings are one instance of a factory, under a generated name.
                    String name = "h2h".equals(values.get("dataSourceName")) ? Installation.DATABASE : file.getPid();
                    configurations.put(name, new Settings(FrameworkUtil.asMap(values)));
                }
            }
        } catch (IOException | InvalidSyntaxException e) {
            throw new IllegalStateException("The files in etc cannot be listed", e);
        }
        Map<String, String> bundles = new TreeMap<>();
        ours().filter(bundle -> bundle.getState() == Bundle.ACTIVE)
                .sorted(Comparator.comparing(Bundle::getVersion))
                .forEach(bundle -> bundles.merge(
                        bundle.getSymbolicName(), bundle.getVersion().toString(), (a, b) -> a + " and " + b));
        return new Installation(configurations, Maps.fromProperties(System.getProperties()), bundles);
    }

    List<String> stoppedBundles() {
        return ours().filter(bundle -> bundle.getState() != Bundle.ACTIVE)
                .map(bundle -> bundle.getSymbolicName() + "/" + bundle.getVersion())
                .toList();
    }

    /** Besides Karaf's own, and the gateway's LDAP realm, which is registered even while it is not in use. */
    boolean hasOtherRealm() {
        try {
            ServiceReference<?>[] realms =
                    context.getAllServiceReferences("org.apache.karaf.jaas.config.JaasRealm", null);
            return realms != null
                    && Arrays.stream(realms)
                                    .filter(realm -> !LDAP_REALM_BUNDLE.equals(
                                            realm.getBundle().getSymbolicName()))
                                    .count()
                            > 1;
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Uses a service of a feature that may be absent, and says so if it is. */
    <T> void with(Class<T> type, String feature, Findings out, Consumer<T> use) {
        ServiceReference<T> reference = context.getServiceReference(type);
        T service = reference == null ? null : context.getService(reference);
        if (service == null) {
            out.fail(
                    "The feature " + feature + " is not running.",
                    "Install or start it; data/log/karaf.log says why it stopped.");
            return;
        }
        try {
            use.accept(service);
        } finally {
            context.ungetService(reference);
        }
    }

    /** The gateway's bundles and its plugins all import its API. */
    private Stream<Bundle> ours() {
        return Arrays.stream(context.getBundles())
                .filter(bundle -> bundle.getSymbolicName() != null)
                .filter(bundle -> String.valueOf(bundle.getHeaders("").get("Import-Package"))
                        .contains("io.h2h."));
    }
}
