package io.h2h.store;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes the {@link Database} once it is migrated. A database that is down at boot is waited for. */
@Component(
        immediate = true,
        service = {})
public final class StoreComponent {
    private static final Logger LOG = LoggerFactory.getLogger(StoreComponent.class);
    private static final Duration RETRY = Duration.ofSeconds(3);

    private final ScheduledExecutorService opener =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "h2h-store-opener"));
    private final BundleContext context;
    private final DataSource source;
    private @Nullable ServiceRegistration<Database> registration;

    @Activate
    public StoreComponent(
            BundleContext context, @Reference(target = "(osgi.jndi.service.name=h2h)") DataSource source) {
        this.context = context;
        this.source = source;
        opener.execute(this::open);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // open() reports its own failures.
    private void open() {
        try {
            publish(Database.open(source));
            opener.shutdown();
        } catch (RuntimeException | LinkageError e) {
            LOG.error("The database cannot be opened; trying again: {}", e.toString());
            opener.schedule(this::open, RETRY.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private synchronized void publish(Database database) {
        if (!opener.isShutdown()) {
            registration = context.registerService(Database.class, database, null);
        }
    }

    @Deactivate
    synchronized void close() {
        opener.shutdownNow();
        if (registration != null) {
            registration.unregister();
        }
    }
}
