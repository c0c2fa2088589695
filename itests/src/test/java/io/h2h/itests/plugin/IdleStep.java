package io.h2h.itests.plugin;

import java.util.Map;
import org.apache.camel.Processor;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** A general step that leaves payments alone, for a partner's own step to stand in for. */
public final class IdleStep implements BundleActivator {
    public static final String CODE = "VENDOR_REFERENCE";

    @Override
    public void start(BundleContext context) {
        context.registerService(
                Processor.class, exchange -> {}, FrameworkUtil.asDictionary(Map.of("h2h.step.code", CODE)));
    }

    @Override
    public void stop(BundleContext context) {}
}
