package io.h2h.guard;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.karaf.jaas.boot.ProxyLoginModule;
import org.apache.karaf.jaas.config.JaasRealm;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** While {@code etc/ldap.properties} exists, Karaf's LDAP module stands in for the files of the realm. */
record LdapRealm(BundleContext context) implements JaasRealm {
    private static final String MODULES = "org.apache.karaf.jaas.modules";

    @Override
    public String getName() {
        return "karaf";
    }

    /** Karaf's own has rank 0. */
    @Override
    public int getRank() {
        return Files.exists(file()) ? 1 : -1;
    }

    /** Read at each login. A file that cannot be read lets nobody in. */
    @Override
    public AppConfigurationEntry[] getEntries() {
        Properties written = new Properties();
        try (Reader text = Files.newBufferedReader(file())) {
            written.load(text);
        } catch (IOException e) {
            return new AppConfigurationEntry[0];
        }
        // Karaf's cache would keep a removed role until the next start.
        Map<String, Object> options = new HashMap<>(Map.of("disableCache", "true"));
        for (String key : written.stringPropertyNames()) {
            options.put(key, written.getProperty(key).strip());
        }
        Bundle modules = Stream.of(context.getBundles())
                .filter(bundle -> MODULES.equals(bundle.getSymbolicName()))
                .findFirst()
                .orElseThrow();
        options.put(ProxyLoginModule.PROPERTY_MODULE, MODULES + ".ldap.LDAPLoginModule");
        options.put(ProxyLoginModule.PROPERTY_BUNDLE, Long.toString(modules.getBundleId()));
        return new AppConfigurationEntry[] {
            new AppConfigurationEntry(
                    ProxyLoginModule.class.getName(), AppConfigurationEntry.LoginModuleControlFlag.REQUIRED, options)
        };
    }

    private Path file() {
        return Path.of(context.getProperty("karaf.etc"), "ldap.properties");
    }
}
