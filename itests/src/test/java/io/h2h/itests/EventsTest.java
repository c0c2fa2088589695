package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.otherBank;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.BlueprintPlugins;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.PlainFile;
import io.h2h.itests.fixture.RestartableNode;
import io.h2h.itests.fixture.SharedKafka;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.brokers.LocalKafka;
import io.h2h.sandbox.brokers.LocalRabbitMq;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.After;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** A node outside the sandbox, with real brokers. */
public class EventsTest {
    @ClassRule
    public static final RestartableNode NODE = new RestartableNode();

    @ClassRule
    public static final TemporaryFolder FOLDER = new TemporaryFolder();

    private static final String STEP = """
            <camelContext xmlns='http://camel.apache.org/schema/blueprint'>
              <route id='announce' h2h:step='ANNOUNCE'>
                <from uri='direct:announce'/>
                <setHeader name='h2h.eventText'><constant>a file</constant></setHeader>
                <to uri='event:publish?eventCode=SEEN'/>
              </route>
            </camelContext>""";

    private static LocalKafka kafka;
    private static String kafkaSettings;

    @Rule(order = 0)
    public final Gateway gateway = NODE.gateway();

    @Rule(order = 1)
    public final BlueprintPlugins plugins = new BlueprintPlugins(gateway);

    @BeforeClass
    public static void start() throws Exception {
        NODE.stop();
        NODE.setSystemProperty("h2h.sandbox", "false");
        NODE.setSystemProperty("h2h.fourEyes", "false");
        NODE.start();
        SharedKafka shared = SharedKafka.get();
        kafka = shared.broker();
        kafkaSettings = "%s, saslMechanism: PLAIN, user: h2h, password: 'file:%s'"
                .formatted(shared.secureSettings(), shared.passwordFile());
    }

    @After
    public void removeChannels() throws IOException {
        apply("");
    }

    @Test
    public void aPaymentToAnotherBankIsPostedOnceThereIsAClearingChannelAndKafkaGetsTheInstruction()
            throws IOException {
        kafka.kill();
        Upload upload = gateway.upload(pain001(ownBank(), otherBank()));
        patiently().until(() -> upload.listing().path("state").asText().equals("PENDING"));
        assertThat(upload.postings()).hasSize(1);

        apply("{name: clearing, codes: [PAYMENT_POSTED], topic: clearing, " + kafkaSettings + "}");
        patiently().until(() -> upload.postings().size() == 2);
        patiently().until(() -> channel().path("lastError").asText().contains("Kafka at"));
        assertThat(channel().path("waiting").asLong()).isOne();
        assertThat(gateway.console().output("h2h:events")).contains("clearing", "PAYMENT_POSTED");

        // The relay must go on with the new bundle's classes.
        gateway.console().output("bundle:update", "h2h-events-kafka");
        kafka.start();

        assertThat(delivered("clearing")).singleElement().satisfies(event -> {
            assertThat(event.path("clearing").asBoolean()).isTrue();
            assertThat(event.at("/payment/id").asText())
                    .isEqualTo(upload.postings().get(1).paymentId());
            assertThat(event.path("coreReference").asText())
                    .contains(upload.postings().get(1).trnId());
            assertThat(event.at("/payment/creditor/account").asText()).isNotEmpty();
        });
        assertThat(gateway.log().lines().filter(line -> line.contains("Event channel clearing cannot deliver")))
                .hasSize(1);
        assertThat(gateway.log()).doesNotContain(SharedKafka.PASSWORD, "could not be established");
    }

    @Test
    public void aStepsEventIsPublishedOnlyIfItsPhaseCommits() throws IOException {
        kafka.start();
        apply("{name: ops, codes: [SEEN, CONFIG_PUBLISHED], topic: steps, " + kafkaSettings + "}");
        plugins.deploy("seen.xml", STEP);
        patiently().until(() -> gateway.console().output("h2h:steps").contains("ANNOUNCE"));
        gateway.useProfile(
                "steps: {intake: [PGP_DECRYPT, FILE_VALIDATE, ANNOUNCE, TRANSFORM_INBOUND, BUSINESS_VALIDATE, IDEMPOTENCY_CHECK]}");

        PlainFile file = pain001(ownBank());
        Answer accepted = gateway.send(file);
        Upload repeated = gateway.upload(file);
        patiently().until(() -> repeated.listing().path("state").asText().equals("DUPLICATE"));

        List<JsonNode> events = delivered("steps");
        assertThat(events)
                .filteredOn(event -> event.path("code").asText().equals("SEEN"))
                .singleElement()
                .satisfies(event -> {
                    assertThat(event.path("file").asText()).isEqualTo(accepted.fileId());
                    assertThat(event.path("step").asText()).isEqualTo("ANNOUNCE");
                    assertThat(event.path("detail").asText()).isEqualTo("a file");
                });
        // Only the events of one key are in order.
        assertThat(events)
                .filteredOn(event -> event.path("code").asText().equals("CONFIG_PUBLISHED"))
                .first()
                .satisfies(event -> assertThat(event.path("detail").asText()).matches("By .+: Add event channel ops."));
    }

    @Test
    public void anEventThatRabbitMqCannotRouteIsKept() throws IOException {
        try (LocalRabbitMq rabbit = new LocalRabbitMq(FOLDER.newFolder().toPath())) {
            rabbit.start();

            apply(
                    ("{type: rabbitmq, codes: [CONFIG_PUBLISHED], host: 127.0.0.1, port: %d, exchange: amq.direct, user: %s, password: 'file:%s'}")
                            .formatted(rabbit.port(), LocalRabbitMq.USER, rabbit.passwordFile()));

            patiently()
                    .untilAsserted(() ->
                            assertThat(channel().path("lastError").asText()).contains("no queue is bound"));
            assertThat(channel().path("waiting").asLong()).isOne();
        }
    }

    private void apply(String channels) throws IOException {
        gateway.applyYaml("events: [" + channels + "]");
    }

    private JsonNode channel() throws IOException {
        return gateway.console().json("h2h:events").get(0);
    }

    private List<JsonNode> delivered(String topic) throws IOException {
        patiently()
                .untilAsserted(() -> assertThat(channel().path("waiting").asLong())
                        .as("%s", channel())
                        .isZero());
        List<String> values = new ArrayList<>();
        kafka.read(topic, (key, value) -> values.add(value));
        List<JsonNode> events = new ArrayList<>();
        for (String value : values.stream().distinct().toList()) {
            events.add(Json.MAPPER.readTree(value));
        }
        return events;
    }
}
