package io.h2h.reconcile;

import io.h2h.api.Accounts;
import io.h2h.api.Extension;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.event.EventBroker;
import io.h2h.host.operator.ClearingNotices;
import io.h2h.host.operator.FourEyes;
import io.h2h.host.operator.Reconciliations;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Database;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes the operators' services, and reads clearing's notices for as long as it is active. */
@Component(
        immediate = true,
        service = {})
public final class ReconcileComponent {
    private static final Logger LOG = LoggerFactory.getLogger(ReconcileComponent.class);
    private static final Duration ROUND = Duration.ofSeconds(2);
    private static final Duration STOP_WITHIN = Duration.ofSeconds(10);

    private final Map<ServiceReference<EventBroker>, EventBroker> brokers = new ConcurrentHashMap<>();
    private final NoticeReader reader;
    private final Entries entries;
    private final List<ServiceRegistration<?>> services;
    private final Thread thread = new Thread(this::work, "h2h-notices");
    private volatile boolean stopping;

    @Activate
    public ReconcileComponent(
            BundleContext context,
            @Reference Database database,
            @Reference ThisNode node,
            @Reference ConfigResolver config) {
        Books books = new Books(database, node);
        reader = new NoticeReader(books, this::broker);
        entries = new Entries(books, FourEyes::required, reader::status);
        MonthEnd monthEnd =
                new MonthEnd(books, () -> config.bank().map(Bank::timeZone).orElse(ZoneOffset.UTC));
        services = List.of(
                context.registerService(ClearingNotices.class, entries, null),
                context.registerService(Reconciliations.class, monthEnd, null));
    }

    @Activate
    void start() {
        thread.start();
    }

    @Deactivate
    void stop() throws InterruptedException {
        services.forEach(ServiceRegistration::unregister);
        stopping = true;
        thread.interrupt();
        thread.join(STOP_WITHIN.toMillis());
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addBroker(EventBroker broker, ServiceReference<EventBroker> reference) {
        brokers.put(reference, broker);
    }

    void removeBroker(ServiceReference<EventBroker> reference) {
        brokers.remove(reference);
        reader.close();
    }

    private Optional<EventBroker> broker(String type) {
        return brokers.entrySet().stream()
                .filter(offer -> type.equals(offer.getKey().getProperty(Extension.NAME)))
                .max(Comparator.comparing(offer -> offer.getKey().getBundle().getVersion()))
                .map(Map.Entry::getValue);
    }

    private void work() {
        try {
            boolean reading = false;
            boolean failing = false;
            while (!stopping) {
                if (!reading) {
                    Thread.sleep(ROUND.toMillis());
                }
                reading = reader.readFor(ROUND);
                failing = !catchUp(failing);
            }
        } catch (InterruptedException e) {
            LOG.debug("Stopped reading notices", e);
        } finally {
            // Cleared, so that the broker is told that this node has left.
            Thread.interrupted();
            reader.close();
        }
    }

    private boolean catchUp(boolean failedBefore) {
        try {
            entries.catchUp();
            return true;
        } catch (RuntimeException e) {
            if (!failedBefore && !stopping) {
                LOG.warn("Open notices cannot be looked at for now: {}", Accounts.maskAll(e.toString()));
            }
            return false;
        }
    }
}
