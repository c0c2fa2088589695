package io.h2h.kafka;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.host.event.EventBroker;
import java.security.Provider;
import java.security.Security;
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

    /** Kafka's SASL adds providers to the whole JVM, where they would outlive this bundle. */
    @Deactivate
    void removeSaslProviders() {
        for (Provider provider : Security.getProviders()) {
            if (KafkaBroker.class.getClassLoader().equals(provider.getClass().getClassLoader())) {
                Security.removeProvider(provider.getName());
            }
        }
    }
}
