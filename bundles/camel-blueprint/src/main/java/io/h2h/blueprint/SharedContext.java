package io.h2h.blueprint;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Endpoint;
import org.apache.camel.ShutdownableService;
import org.apache.camel.impl.converter.CoreTypeConverterRegistry;
import org.apache.camel.karaf.core.OsgiTypeConverter;
import org.apache.camel.spi.ConfigurerResolver;
import org.apache.camel.spi.Registry;
import org.apache.camel.spi.TypeConvertible;
import org.apache.camel.support.PluginHelper;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.BundleWiring;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a plugin puts into the host's context besides routes, and all that Camel would remember of it afterwards. */
record SharedContext(CamelContext camel) {
    private static final Logger LOG = LoggerFactory.getLogger(SharedContext.class);

    void bind(PrivateNames names) {
        Registry registry = camel.getRegistry();
        synchronized (registry) {
            names.beans().forEach(registry::bind);
        }
    }

    void forget(PrivateNames names, Bundle bundle) {
        removeEndpoints(endpoint -> endpoint.getEndpointUri().contains(names.prefix()));
        names.beans().keySet().stream()
                .filter(name -> camel.hasComponent(name) != null)
                .forEach(camel::removeComponent);
        Registry registry = camel.getRegistry();
        synchronized (registry) {
            names.beans().keySet().forEach(registry::unbind);
        }
        forgetClasses(bundle);
    }

    boolean has(String scheme) {
        Component component = camel.getComponent(scheme);
        return component != null && !isStale(component);
    }

    /** Camel keeps a component whose bundle has stopped or been updated, and would never look for its successor. */
    void dropIfStale(String scheme) {
        Component component = camel.hasComponent(scheme);
        if (component != null && isStale(component)) {
            removeEndpoints(endpoint -> component.equals(endpoint.getComponent()));
            camel.removeComponent(scheme);
            camel.getCamelContextExtension()
                    .getFactoryFinder(ConfigurerResolver.RESOURCE_PATH)
                    .clear();
            forgetClasses(FrameworkUtil.getBundle(component.getClass()));
        }
    }

    private static boolean isStale(Component component) {
        Bundle bundle = FrameworkUtil.getBundle(component.getClass());
        if (bundle == null) {
            return false;
        }
        BundleWiring wiring = bundle.adapt(BundleWiring.class);
        return (bundle.getState() & (Bundle.STARTING | Bundle.ACTIVE)) == 0
                || wiring == null
                || !component.getClass().getClassLoader().equals(wiring.getClassLoader());
    }

    private void removeEndpoints(Predicate<Endpoint> doomed) {
        for (Endpoint endpoint : List.copyOf(camel.getEndpoints())) {
            try {
                if (doomed.test(endpoint)) {
                    camel.removeEndpoint(endpoint);
                }
            } catch (Exception e) {
                LOG.warn("The endpoint {} could not be removed", endpoint, e);
            }
        }
    }

    private void forgetClasses(Bundle bundle) {
        PluginHelper.getBeanIntrospection(camel).clearCache();
        if (camel.hasComponent("bean") instanceof ShutdownableService beans) {
            // The only way to empty its cache of methods. Running routes hold their own, and are not disturbed.
            synchronized (beans) {
                beans.shutdown();
                beans.start();
            }
        }
        if (camel.getTypeConverterRegistry() instanceof OsgiTypeConverter converter) {
            conversions(converter)
                    .keySet()
                    .removeIf(key -> key instanceof TypeConvertible<?, ?> pair
                            && (bundle.equals(FrameworkUtil.getBundle(pair.getFrom()))
                                    || bundle.equals(FrameworkUtil.getBundle(pair.getTo()))));
        }
    }

    /** Camel notes each pair of classes that it was asked to convert, and has no public way to list them. */
    private static Map<?, ?> conversions(OsgiTypeConverter converter) {
        try {
            Field pairs = CoreTypeConverterRegistry.class.getDeclaredField("converters");
            pairs.setAccessible(true);
            return (Map<?, ?>) pairs.get(converter.getDelegate());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Camel's cache of conversions has moved", e);
        }
    }
}
