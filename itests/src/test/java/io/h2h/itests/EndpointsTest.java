package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.OutsideService.EMPTY_ENGINE;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.OutsideService;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.sandbox.partner.EventSocket;
import io.h2h.sandbox.payments.PaymentOrder;
import java.io.IOException;
import org.junit.Rule;
import org.junit.Test;

/** The endpoints that no default profile uses, called by their URIs. */
public class EndpointsTest {
    private static final String SERVICE = "($.context getService ($.context getServiceReference %s))";
    private static final String ACME_CHANNEL =
            "((((" + SERVICE.formatted("io.h2h.host.config.ConfigResolver") + " partner ACME) get) channel http) get)";

    @Rule(order = 0)
    public final Gateway gateway = SharedContainer.gateway();

    @Rule(order = 1)
    public final OutsideService engine = new OutsideService();

    @Test
    public void aChannelIsServedAtItsUrlAndItsSocketsAreCounted() throws IOException {
        String token = gateway.api("ACME").token();
        String url = call("http-dynamic:serve", ACME_CHANNEL);
        assertThat(url).isEqualTo(gateway.httpUrl());

        patiently().until(() -> call("ws-dynamic:push", ACME_CHANNEL), "0"::equals);
        try (EventSocket socket = new EventSocket(url, token, "")) {
            socket.next();
            assertThat(call("ws-dynamic:push", ACME_CHANNEL)).isEqualTo("1");
        }
    }

    @Test
    public void aHeldPaymentIsHandedToAnEngineThatFirstGetsTheProcess() throws IOException {
        gateway.useProfile("rules: [{field: amount, max: '0.001', currency: EUR, action: hold}]");
        PaymentOrder payment = ownBank();
        Answer held = gateway.send(pain001(payment));
        assertThat(held.verdict()).isEqualTo("PDNG");

        gateway.script(("config:edit io.h2h.camunda; config:property-set url %s; config:property-set kinds none;"
                        + " config:property-set pollInterval 1s; config:update; feature:install h2h-camunda")
                .formatted(engine.url(EMPTY_ENGINE)));
        try {
            patiently().untilAsserted(() -> call("camunda:exception-review", held.fileId()));

            patiently()
                    .untilAsserted(() -> assertThat(engine.requests(EMPTY_ENGINE))
                            .anySatisfy(request -> assertThat(request).contains("deployment/create", "userTask"))
                            .anySatisfy(request -> assertThat(request)
                                    .contains("h2h-exception-review/start", payment.reference(), held.fileId())));
        } finally {
            gateway.script("feature:uninstall h2h-camunda; config:delete io.h2h.camunda");
        }
    }

    private String call(String uri, String body) throws IOException {
        return gateway.script("echo ((%s createProducerTemplate) requestBody '%s' %s)"
                .formatted(SERVICE.formatted("org.apache.camel.CamelContext"), uri, body));
    }
}
