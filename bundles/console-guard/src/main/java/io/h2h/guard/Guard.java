package io.h2h.guard;

import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.karaf.jaas.config.JaasRealm;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.hooks.service.EventListenerHook;
import org.osgi.framework.hooks.service.FindHook;
import org.osgi.framework.hooks.service.ListenerHook.ListenerInfo;
import org.osgi.util.tracker.ServiceTracker;

/**
 * Hides Karaf's session factory from its SSH server, and offers it a guarded one. It needs no database and starts before
 * the server. Once it has stopped, the server has no factory and does not listen.
 */
public final class Guard implements BundleActivator, FindHook, EventListenerHook {
    private static final String SSH_BUNDLE = "org.apache.karaf.shell.ssh";
    private static final String GUARDED = "h2h.guarded";

    private @Nullable ServiceTracker<SessionFactory, ServiceRegistration<SessionFactory>> factories;

    @Override
    public void start(BundleContext context) throws BundleException, InvalidSyntaxException {
        context.registerService(new String[] {FindHook.class.getName(), EventListenerHook.class.getName()}, this, null);
        context.registerService(JaasRealm.class, new LdapRealm(context), null);
        String unguarded = "(&(objectClass=" + SessionFactory.class.getName() + ")(!(" + GUARDED + "=*)))";
        factories = new ServiceTracker<>(context, context.createFilter(unguarded), null) {
            @Override
            public ServiceRegistration<SessionFactory> addingService(ServiceReference<SessionFactory> own) {
                return context.registerService(
                        SessionFactory.class,
                        new GuardedSessions(context.getService(own)),
                        FrameworkUtil.asDictionary(Map.of(GUARDED, true, Constants.SERVICE_RANKING, -1)));
            }

            @Override
            public void removedService(
                    ServiceReference<SessionFactory> own, ServiceRegistration<SessionFactory> guarded) {
                guarded.unregister();
                context.ungetService(own);
            }
        };
        factories.open();
        for (Bundle bundle : context.getBundles()) {
            if (isSsh(bundle) && usesUnguarded(bundle)) {
                bundle.stop(Bundle.STOP_TRANSIENT);
                bundle.start(Bundle.START_TRANSIENT);
            }
        }
    }

    @Override
    public void stop(BundleContext context) {
        if (factories != null) {
            factories.close();
        }
    }

    @Override
    public void find(
            BundleContext context,
            String name,
            String filter,
            boolean allServices,
            Collection<ServiceReference<?>> found) {
        found.removeIf(service -> isHidden(service, context));
    }

    @Override
    public void event(ServiceEvent event, Map<BundleContext, Collection<ListenerInfo>> listeners) {
        if (isFactory(event.getServiceReference())) {
            listeners.keySet().removeIf(context -> isHidden(event.getServiceReference(), context));
        }
    }

    /** The server sees only the guarded one, and all others only Karaf's own. */
    private static boolean isHidden(ServiceReference<?> service, BundleContext from) {
        try {
            return isFactory(service) && isSsh(from.getBundle()) != isGuarded(service);
        } catch (IllegalStateException stopped) {
            return true;
        }
    }

    private static boolean usesUnguarded(Bundle bundle) {
        ServiceReference<?>[] used = bundle.getServicesInUse();
        return used != null && Stream.of(used).anyMatch(service -> isFactory(service) && !isGuarded(service));
    }

    private static boolean isFactory(ServiceReference<?> service) {
        return Arrays.asList((String[]) service.getProperty(Constants.OBJECTCLASS))
                .contains(SessionFactory.class.getName());
    }

    private static boolean isGuarded(ServiceReference<?> service) {
        return service.getProperty(GUARDED) != null;
    }

    private static boolean isSsh(Bundle bundle) {
        return SSH_BUNDLE.equals(bundle.getSymbolicName());
    }
}
