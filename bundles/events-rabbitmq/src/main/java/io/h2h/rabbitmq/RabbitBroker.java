package io.h2h.rabbitmq;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.host.event.EventBroker;
import io.h2h.host.event.Inbox;
import java.io.IOException;
import org.osgi.service.component.annotations.Component;

/** Offers the type. RabbitMQ's classes are loaded only when there is something to send. */
@Component(service = EventBroker.class, property = Extension.NAME + "=rabbitmq")
public final class RabbitBroker implements EventBroker {
    @Override
    public void check(Settings settings) {
        RabbitSettings.of(settings);
    }

    @Override
    public Connection connect(Settings settings) throws IOException {
        return new RabbitConnection(RabbitSettings.of(settings));
    }

    @Override
    public boolean hasNotices(Settings settings) {
        return settings.has(RabbitSettings.NOTICE_QUEUE);
    }

    @Override
    public Inbox openNotices(Settings settings) throws IOException {
        return new RabbitInbox(RabbitSettings.of(settings));
    }
}
