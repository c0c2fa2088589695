package io.h2h.core.camel;

import org.apache.camel.CamelContext;
import org.apache.camel.karaf.core.OsgiDefaultCamelContext;
import org.osgi.framework.BundleContext;

/** The life of the one CamelContext; Blueprint creates this. */
public final class CamelHost {
    private final OsgiDefaultCamelContext context;

    public CamelHost(BundleContext bundleContext) {
        context = new OsgiDefaultCamelContext(bundleContext);
        context.getCamelContextExtension().setName("h2h");
        context.setApplicationContextClassLoader(CamelHost.class.getClassLoader());
        // Caching would copy decrypted files to disk.
        context.setStreamCaching(false);
        context.disableJMX();
    }

    public void start() {
        context.start();
    }

    public void stop() {
        context.stop();
    }

    public CamelContext context() {
        return context;
    }
}
