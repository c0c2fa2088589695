package io.h2h.itests.plugin;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** The step {@code FAILS_AT_FIRST}, which fails on its first two calls. */
public final class FailsAtFirst implements BundleActivator, Processor {
    private final AtomicInteger calls = new AtomicInteger();

    @Override
    public void start(BundleContext context) {
        context.registerService(
                Processor.class, this, FrameworkUtil.asDictionary(Map.of("h2h.step.code", "FAILS_AT_FIRST")));
    }

    @Override
    public void stop(BundleContext context) {}

    @Override
    public void process(Exchange exchange) {
        if (calls.incrementAndGet() <= 2) {
            throw new IllegalStateException("The sanctions list is not there yet");
        }
    }
}
