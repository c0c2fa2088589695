package io.h2h.kafka;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.host.event.EventBroker;
import io.h2h.host.event.Inbox;
import io.h2h.host.event.KafkaAccess;
import org.apache.camel.CamelContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Offers the type. Kafka's classes are loaded only when there is something to send. */
@Component(service = EventBroker.class, property = Extension.NAME + "=kafka")
public final class KafkaBroker implements EventBroker {
    private final CamelContext camel;

    @Activate
    public KafkaBroker(@Reference(target = "(h2h.host=true)") CamelContext camel) {
        this.camel = camel;
    }

    @Override
    public void check(Settings settings) {
        KafkaSettings.of(settings);
    }

    @Override
    public Connection connect(Settings settings) {
        return new KafkaConnection(camel, KafkaSettings.of(settings));
    }

    @Override
    public boolean hasNotices(Settings settings) {
        return settings.has(KafkaSettings.NOTICE_TOPIC);
    }

    @Override
    public Inbox openNotices(Settings settings) {
        return new KafkaInbox(KafkaSettings.of(settings));
    }

    @Deactivate
    void removeSaslProviders() {
        KafkaAccess.removeSaslProviders(KafkaBroker.class);
    }
}
