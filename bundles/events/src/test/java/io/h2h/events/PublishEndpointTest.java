package io.h2h.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ExchangeProperties;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.step.PhaseEvents;
import io.h2h.host.testing.NamedNode;
import io.h2h.store.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublishEndpointTest {
    @RegisterExtension
    final TestDatabase tables = new TestDatabase();

    private final Exchange exchange = new DefaultExchange(new DefaultCamelContext());

    @Test
    void outsideAStepItCommitsByItself() {
        tables.update("INSERT INTO event_channel_def VALUES ('CUTOFF', 'ops', 'kafka', '{}')");
        exchange.getIn().setBody("16:00");

        publish("CUTOFF");

        assertThat(tables.count("event_outbox o JOIN audit_event a ON a.id = o.audit_id WHERE detail = '16:00'"))
                .isOne();
    }

    @Test
    void inAStepItIsLeftToThePhase() {
        List<String> published = new ArrayList<>();
        exchange.setProperty(
                ExchangeProperties.CONTEXT, (PhaseEvents) (code, text) -> published.add(code + " " + text));
        exchange.getIn().setBody("the body");
        exchange.getIn().setHeader(PublishEndpoint.TEXT_HEADER, "the header");

        publish("LARGE_AMOUNT");

        assertThat(published).containsExactly("LARGE_AMOUNT the header");
        assertThat(tables.count("audit_event")).isZero();
    }

    @Test
    void aLongTextIsRefusedRatherThanCut() {
        exchange.getIn().setBody("x".repeat(PublishEndpoint.MAX_TEXT_CHARS + 1));

        assertThatThrownBy(() -> publish("CUTOFF")).hasMessageContaining("2000 characters");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PAYMENT_POSTED",
                "FILE_COMPLETED",
                "CONFIG_PUBLISHED",
                "AUDIT_EVENT",
                "DLQ_MESSAGE",
                "RETRY_MESSAGE",
                "payment_posted",
                " FILE_RECEIVED",
                ""
            })
    void theGatewaysOwnCodesAndMalformedOnesAreRefused(String code) {
        assertThatThrownBy(() -> publish(code)).isInstanceOf(InvalidSetting.class);
    }

    private void publish(String code) {
        new PublishEndpoint(tables.database(), new NamedNode("node"))
                .process(exchange, new Settings(Map.of("eventCode", code)));
    }
}
