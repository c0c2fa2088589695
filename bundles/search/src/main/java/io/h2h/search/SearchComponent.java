package io.h2h.search;

import com.google.common.base.Suppliers;
import io.h2h.host.background.Chore;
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
import java.util.function.Supplier;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Publishes the services, and runs the indexer in the background. */
@Component(
        immediate = true,
        service = {})
public final class SearchComponent {

    private static final Duration PAUSE = Duration.ofSeconds(2);

    private final Chore indexing;
    private final ServiceRegistration<?> services;

    @Activate
    public SearchComponent(
            @Reference Database store,
            @Reference Operations operations,
            @Reference ConfigResolver config,
            BundleContext bundle) {
        // Migrated at first use, so that boot does not wait for it and a failure is tried again.
        Supplier<Database> database = Suppliers.memoize(() -> migrated(store));
        indexing = new Chore(
                "h2h-search-indexer",
                "Indexing for search",
                Duration.ZERO,
                PAUSE,
                () -> new Indexer(database.get()).catchUp());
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
        indexing.close();
    }

    private static Instant midnight(ConfigResolver config) {
        ZoneId zone = config.bank().map(Bank::timeZone).orElse(ZoneOffset.UTC);
        return LocalDate.now(zone).atStartOfDay(zone).toInstant();
    }
}
