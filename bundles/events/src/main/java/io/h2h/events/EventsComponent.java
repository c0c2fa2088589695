package io.h2h.events;

import io.h2h.api.Extension;
import io.h2h.host.event.EventBroker;
import io.h2h.host.operator.EventBacklogs;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Database;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.Version;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Runs the relays with the brokers that are installed. */
@Component(immediate = true)
public final class EventsComponent implements EventBacklogs {
    private final Database database;
    private final Relays relays;
    private final Map<ServiceReference<EventBroker>, Offer> offers = new ConcurrentHashMap<>();

    private record Offer(String type, Version version, EventBroker broker) {}

    @Activate
    public EventsComponent(@Reference Database database, @Reference ThisNode node) {
        this.database = database;
        Relays.createTables(database);
        relays = new Relays(database, node.id(), this::broker);
    }

    @Activate
    void start() {
        relays.start();
    }

    @Deactivate
    void stop() {
        relays.close();
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addBroker(EventBroker broker, ServiceReference<EventBroker> reference) {
        String type = String.valueOf(reference.getProperty(Extension.NAME));
        offers.put(reference, new Offer(type, reference.getBundle().getVersion(), broker));
    }

    void removeBroker(EventBroker broker, ServiceReference<EventBroker> reference) {
        offers.remove(reference);
        relays.stopUsing(broker);
    }

    @Override
    public List<Backlog> list() {
        return database.call(tx -> Backlogs.read(tx, type -> broker(type).isPresent()));
    }

    private Optional<EventBroker> broker(String type) {
        return offers.values().stream()
                .filter(offer -> offer.type().equals(type))
                .max(Comparator.comparing(Offer::version))
                .map(Offer::broker);
    }
}
