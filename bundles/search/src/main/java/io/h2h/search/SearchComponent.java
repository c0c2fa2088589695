package io.h2h.search;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.Search;
import io.h2h.host.operator.Today;
import io.h2h.host.operator.Trace;
import io.h2h.store.Database;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes the services, and runs the indexer in the background. */
@Component(
        immediate = true,
        service = {})
public final class SearchComponent {

    private static final Logger LOG = LoggerFactory.getLogger(SearchComponent.class);
    private static final int PAUSE_SECONDS = 2;
    private static final Duration STOP_WAIT = Duration.ofSeconds(5);

    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setNameFormat("h2h-search-indexer")
                    .setDaemon(true)
                    .build());
    private final Future<?> indexing;
    private final ServiceRegistration<?> services;
    private boolean failing;

    @Activate
    public SearchComponent(
            @Reference Database store,
            @Reference Operations operations,
            @Reference ConfigResolver config,
            BundleContext bundle) {
        // Migrated at first use, so that boot does not wait for it and a failure is tried again.
        Supplier<Database> database = Suppliers.memoize(() -> migrated(store));
        indexing = thread.scheduleWithFixedDelay(() -> index(database), 0, PAUSE_SECONDS, TimeUnit.SECONDS);
        services = bundle.registerService(
                new String[] {Search.class.getName(), Today.class.getName()},
                new StoredSearch(database, id -> operations.trace(id).map(Trace::file), () -> midnight(config)),
                null);
    }

    static Database migrated(Database store) {
        store.migrate("search", SearchComponent.class, "V1__search.sql");
        return store;
    }

    @Deactivate
    void close() {
        services.unregister();
        thread.shutdownNow();
        indexing.cancel(true);
        if (!Uninterruptibles.awaitTerminationUninterruptibly(thread, STOP_WAIT)) {
            LOG.warn("The indexer is still in a call to the database, and ends after it");
        }
    }

    private static Instant midnight(ConfigResolver config) {
        ZoneId zone = config.bank().map(Bank::timeZone).orElse(ZoneOffset.UTC);
        return LocalDate.now(zone).atStartOfDay(zone).toInstant();
    }

    private void index(Supplier<Database> database) {
        try {
            new Indexer(database.get()).catchUp();
            failing = false;
        } catch (RuntimeException e) {
            if (!failing && !thread.isShutdown()) {
                LOG.warn("Indexing for search failed, and will be tried again: {}", e.toString());
            }
            failing = true;
        }
    }
}
