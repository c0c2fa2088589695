package io.h2h.flows.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.flows.plan.Address;
import io.h2h.flows.plan.Plan;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.camel.AsyncProcessor;
import org.apache.camel.CamelContext;
import org.apache.camel.Component;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.support.ProcessorEndpoint;
import org.apache.camel.support.service.ServiceSupport;

/** Makes all of a flow's endpoints, and so is where a computed address is judged. */
public final class FlowComponent extends ServiceSupport implements Component {
    private final Plan plan;
    private final Map<String, Processor> validators = new HashMap<>();
    private final Map<String, AsyncProcessor> routes = new ConcurrentHashMap<>();
    private final Supplier<HttpClient> http;
    private CamelContext camel;

    /** Throws {@link InvalidSetting} for a schema that does not compile. */
    public FlowComponent(CamelContext camel, Plan plan, Supplier<HttpClient> http) {
        this.camel = camel;
        this.plan = plan;
        this.http = http;
        plan.schemas().forEach((name, text) -> validators.put(name, new SchemaValidator(name, text)));
    }

    /** The flow's own steps, once its routes have started. */
    public AsyncProcessor entrance() {
        return requireNonNull(routes.get(Plan.START));
    }

    @Override
    public Endpoint createEndpoint(String uri) {
        Address address = resolve(uri);
        if (address instanceof Address.Direct direct) {
            return new RouteEndpoint(uri, this, direct.route(), routes);
        }
        if (address instanceof Address.Http service) {
            return new HttpEndpoint(uri, this, new HttpCall(service, http, plan.limits()));
        }
        return new ProcessorEndpoint(uri, this, processor(address));
    }

    @Override
    public Endpoint createEndpoint(String uri, Map<String, Object> parameters) {
        return createEndpoint(uri);
    }

    @Override
    public boolean useRawUri() {
        return false;
    }

    @Override
    public CamelContext getCamelContext() {
        return camel;
    }

    @Override
    public void setCamelContext(CamelContext context) {
        camel = context;
    }

    private Address resolve(String uri) {
        if (uri.equals("direct://" + Plan.START)) {
            return new Address.Direct(Plan.START);
        }
        try {
            return plan.reach().resolve(uri);
        } catch (IllegalArgumentException e) {
            throw new GatewayException(ErrorCode.SYS_009, "A computed address " + e.getMessage() + ".");
        }
    }

    private Processor processor(Address address) {
        if (address instanceof Address.OnPayment payment) {
            // Camel has encoded the address by now, and the partner is to read the reason as it was written.
            Address.OnPayment written =
                    new Address.OnPayment(payment.action(), URLDecoder.decode(payment.reason(), UTF_8));
            return exchange -> Actions.onPayment(written, exchange);
        }
        if (address instanceof Address.ToIntake intake) {
            return exchange -> Actions.toIntake(intake, exchange);
        }
        if (address instanceof Address.Publish event) {
            return exchange -> Actions.publish(event, exchange);
        }
        return requireNonNull(validators.get(((Address.Validator) address).schema()));
    }
}
