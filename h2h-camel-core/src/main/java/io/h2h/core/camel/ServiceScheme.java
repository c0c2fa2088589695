package io.h2h.core.camel;

import io.h2h.api.Settings;
import io.h2h.core.registry.Kind;
import io.h2h.core.registry.Offer;
import io.h2h.core.registry.Pins;
import io.h2h.core.registry.Selection;
import io.h2h.core.registry.StepRegistry;
import io.h2h.host.step.ParameterizedEndpoint;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.DefaultProducer;

/**
 * An endpoint scheme, such as {@code crypto}, that the host owns. Each call goes to the service that offers the
 * endpoint at that moment, so Camel never holds a class of a bundle that can be swapped.
 */
public final class ServiceScheme extends DefaultComponent {
    private final String scheme;
    private final StepRegistry registry;

    private ServiceScheme(String scheme, StepRegistry registry) {
        this.scheme = scheme;
        this.registry = registry;
    }

    /** Adds the schemes of the endpoints that are on offer. A scheme stays when its bundle leaves. */
    public static synchronized void addMissing(CamelContext camel, StepRegistry registry) {
        for (Offer offer : registry.all()) {
            String scheme = offer.name().replaceFirst(":.*", "");
            if (offer.kind() == Kind.ENDPOINT && camel.hasComponent(scheme) == null) {
                camel.addComponent(scheme, new ServiceScheme(scheme, registry));
            }
        }
    }

    public static void removeAll(CamelContext camel) {
        camel.getComponentNames().stream()
                .filter(name -> camel.hasComponent(name) instanceof ServiceScheme)
                .toList()
                .forEach(camel::removeComponent);
    }

    @Override
    protected Endpoint createEndpoint(String uri, String remaining, Map<String, Object> parameters) {
        Settings given = new Settings(parameters);
        // The service judges them, and it may not be installed yet.
        parameters.clear();
        return new DefaultEndpoint(uri, this) {
            @Override
            public Producer createProducer() {
                return new DefaultProducer(this) {
                    @Override
                    public void process(Exchange exchange) throws Exception {
                        call(scheme + ":" + remaining, given, exchange);
                    }
                };
            }

            @Override
            public Consumer createConsumer(Processor processor) {
                throw new UnsupportedOperationException(uri + " can only be sent to");
            }
        };
    }

    private void call(String endpoint, Settings parameters, Exchange exchange) throws Exception {
        if (exchange.getProperty(Pins.PROPERTY) instanceof Pins ofPhase) {
            call(ofPhase.pin(Kind.ENDPOINT, endpoint).service(Processor.class), parameters, exchange);
            return;
        }
        try (Pins ofCall = new Pins(registry, Selection.of(""))) {
            call(ofCall.pin(Kind.ENDPOINT, endpoint).service(Processor.class), parameters, exchange);
        }
    }

    private static void call(Processor service, Settings parameters, Exchange exchange) throws Exception {
        if (service instanceof ParameterizedEndpoint endpoint) {
            endpoint.process(exchange, parameters);
        } else {
            parameters.allowOnly();
            service.process(exchange);
        }
    }
}
