package io.h2h.monitoring;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.util.tracker.ServiceTracker;

/** Karaf's services, each followed from the first time that it is asked for. */
final class Container implements Services, AutoCloseable {
    private static final String BOOT_FINISHED = "(objectClass=org.apache.karaf.features.BootFinished)";
    private static final String OWN_POOL = "(&(objectClass=javax.sql.DataSource)(osgi.jndi.service.name=h2h))";

    private final BundleContext context;
    private final Map<String, ServiceTracker<Object, Object>> trackers = new HashMap<>();

    Container(BundleContext context) {
        this.context = context;
    }

    @Override
    public <T> Optional<T> find(Class<T> type) {
        return service(type == DataSource.class ? OWN_POOL : "(objectClass=" + type.getName() + ")")
                .map(type::cast);
    }

    @Override
    public boolean isBooted() {
        return context.getBundle(Constants.SYSTEM_BUNDLE_ID).getState() == Bundle.ACTIVE
                && service(BOOT_FINISHED).isPresent();
    }

    @Override
    public synchronized void close() {
        trackers.values().forEach(ServiceTracker::close);
    }

    private synchronized Optional<Object> service(String filter) {
        return Optional.ofNullable(
                trackers.computeIfAbsent(filter, this::follow).getService());
    }

    private ServiceTracker<Object, Object> follow(String filter) {
        try {
            ServiceTracker<Object, Object> tracker = new ServiceTracker<>(context, context.createFilter(filter), null);
            tracker.open();
            return tracker;
        } catch (InvalidSyntaxException e) {
            throw new IllegalArgumentException(filter, e);
        }
    }
}
