package io.h2h.shell.upgrade;

import io.h2h.host.operator.StepInfo;
import java.util.Arrays;
import java.util.Optional;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Version;

/** A bundle's symbolic name and version, whether or not it is installed. */
public record BundleId(String name, Version version) {
    public static BundleId of(String name, String version) {
        return new BundleId(name, Version.parseVersion(version));
    }

    static BundleId of(Bundle bundle) {
        return new BundleId(String.valueOf(bundle.getSymbolicName()), bundle.getVersion());
    }

    Optional<Bundle> findIn(BundleContext context) {
        return Arrays.stream(context.getBundles())
                .filter(bundle -> equals(of(bundle)))
                .findFirst();
    }

    boolean offers(StepInfo step) {
        return equals(of(step.bundle(), step.version()));
    }

    /** As the trace names it. */
    @Override
    public String toString() {
        return name + "/" + version;
    }
}
