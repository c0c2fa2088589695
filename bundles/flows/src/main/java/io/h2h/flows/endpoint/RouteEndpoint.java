package io.h2h.flows.endpoint;

import static java.util.Objects.requireNonNull;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.flows.plan.Limits;
import io.h2h.flows.plan.Plan;
import java.util.Map;
import org.apache.camel.AsyncCallback;
import org.apache.camel.AsyncProcessor;
import org.apache.camel.Component;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.AsyncProcessorConverterHelper;
import org.apache.camel.support.DefaultAsyncProducer;
import org.apache.camel.support.DefaultConsumer;
import org.apache.camel.support.DefaultEndpoint;

/** {@code direct:NAME}, with a limit on how deep routes may call each other. */
final class RouteEndpoint extends DefaultEndpoint {
    private static final String DEPTH = "h2h.depth";
    private static final int MAX_DEPTH = 100;

    private final String name;
    private final Map<String, AsyncProcessor> routes;

    RouteEndpoint(String uri, Component component, String name, Map<String, AsyncProcessor> routes) {
        super(uri, component);
        this.name = name;
        this.routes = routes;
    }

    @Override
    public Consumer createConsumer(Processor route) {
        routes.put(name, AsyncProcessorConverterHelper.convert(route));
        return new DefaultConsumer(this, route);
    }

    @Override
    public Producer createProducer() {
        if (name.equals(Plan.START)) {
            throw new GatewayException(ErrorCode.SYS_009, "A computed address names none of the routes of this flow.");
        }
        return new DefaultAsyncProducer(this) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                int depth = exchange.getProperty(DEPTH) instanceof Integer known ? known : 0;
                if (depth == MAX_DEPTH) {
                    exchange.setException(Limits.reached("depth of routes", MAX_DEPTH));
                    callback.done(true);
                    return true;
                }
                exchange.setProperty(DEPTH, depth + 1);
                return requireNonNull(routes.get(name)).process(exchange, sync -> {
                    exchange.setProperty(DEPTH, depth);
                    callback.done(sync);
                });
            }
        };
    }
}
