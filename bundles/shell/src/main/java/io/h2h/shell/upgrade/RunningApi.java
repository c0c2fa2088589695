package io.h2h.shell.upgrade;

import io.h2h.api.Extension;
import io.h2h.host.operator.Versions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.Version;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRevision;

/** The versions of the API's packages on this node. */
record RunningApi(Map<String, Version> packages) {
    private static final Set<String> ROOTS = Set.of("io.h2h.api.", "io.h2h.host.");

    /** The API that the console is wired to, and so the host too. */
    static RunningApi current() {
        Map<String, Version> packages = new HashMap<>();
        for (Class<?> member : List.of(Extension.class, Versions.class)) {
            BundleRevision api = FrameworkUtil.getBundle(member).adapt(BundleRevision.class);
            for (BundleCapability export : api.getDeclaredCapabilities(BundleRevision.PACKAGE_NAMESPACE)) {
                if (export.getAttributes().get(Constants.VERSION_ATTRIBUTE) instanceof Version version) {
                    packages.put(String.valueOf(export.getAttributes().get(BundleRevision.PACKAGE_NAMESPACE)), version);
                }
            }
        }
        return new RunningApi(packages);
    }

    /** Empty if the bundle fits. */
    Optional<Refusals.Refusal> refuse(BundleManifest bundle) {
        List<String> misfits = new ArrayList<>();
        bundle.gatewayImports().forEach((name, needed) -> {
            Version present = packages.get(name);
            if (ROOTS.stream().anyMatch((name + ".")::startsWith) && (present == null || !needed.includes(present))) {
                misfits.add("it needs " + name + " " + needed + ", and this gateway has "
                        + (present == null ? "no such package" : present));
            }
        });
        return misfits.stream()
                .findFirst()
                .map(misfit ->
                        new Refusals.Refusal(bundle.id(), bundle.id() + " was built for another API: " + misfit + "."));
    }
}
