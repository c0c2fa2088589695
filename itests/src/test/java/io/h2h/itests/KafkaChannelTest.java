package io.h2h.itests;

import static io.h2h.itests.fixture.Gateway.patiently;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.h2h.itests.fixture.Api;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.PartnerTopics;
import io.h2h.itests.fixture.Payments;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.itests.fixture.SharedKafka;
import io.h2h.itests.fixture.Upload;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.postgres.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.junit.After;
import org.junit.AfterClass;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.Rule;
import org.junit.Test;

/** Two partners on a real broker, which the gateway reaches with TLS and SCRAM. */
public class KafkaChannelTest {
    private static final String USER = "gateway";

    private static SharedKafka kafka;
    private static Admin admin;

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    private PartnerTopics acme;
    private PartnerTopics rival;

    @BeforeClass
    public static void startKafka() throws Exception {
        kafka = SharedKafka.get();
        kafka.broker().start();
        admin = Admin.create(Map.of("bootstrap.servers", kafka.broker().bootstrapServers()));
        var scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
        admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(USER, scram, SharedKafka.PASSWORD)))
                .all()
                .get();
    }

    @AfterClass
    public static void closeAdmin() {
        admin.close();
    }

    @Before
    public void createTopics() {
        acme = new PartnerTopics(admin, kafka.broker().bootstrapServers());
        rival = new PartnerTopics(admin, kafka.broker().bootstrapServers());
    }

    @After
    public void closeTopics() throws IOException {
        acme.close();
        rival.close();
        assertThat(gateway.log()).doesNotContain(SharedKafka.PASSWORD);
    }

    @Test
    public void onePaymentSentThroughSftpRestAndKafkaIsPostedOnceWhicheverComesFirst() throws IOException {
        configure(channel(acme), channel(rival));
        PaymentOrder bySftp = ownBank();
        PaymentOrder byRest = ownBank();
        PaymentOrder byKafka = ownBank();
        assertThat(gateway.send(pain001(bySftp)).verdict()).isEqualTo("ACSC");
        assertThat(throughRest(byRest, "first")).isEqualTo("ACSC");
        assertThat(throughKafka(byKafka)).isEqualTo("payment ACSC");

        assertThat(throughRest(bySftp, "second")).isEqualTo("RJCT IDEM_002");
        assertThat(throughRest(byKafka, "third")).isEqualTo("RJCT IDEM_002");
        assertThat(throughKafka(bySftp)).isEqualTo("payment RJCT IDEM_002");
        assertThat(throughKafka(byRest)).isEqualTo("payment RJCT IDEM_002");
        Upload repeats = gateway.upload(pain001(byRest, byKafka));
        patiently().until(repeats::isAnswered);
        assertThat(repeats.listing().path("status").asText()).isEqualTo("RJCT");
        acme.send("same key", json(byRest), "Idempotency-Key", byRest.reference() + "first");
        assertThat(verdict(acme.answer("same key", 1))).isEqualTo("payment ACSC");
        for (PaymentOrder payment : List.of(bySftp, byRest, byKafka)) {
            assertThat(gateway.core().postingsOf(payment)).isOne();
        }
    }

    @Test
    public void eventsAndAPartnersChannelLogInSideBySideThoughEachBundleHasItsOwnScram() throws IOException {
        configure(channel(acme), channel(rival));
        assertThat(throughKafka(ownBank())).isEqualTo("payment ACSC");
        JsonNode events = new YAMLMapper().readTree("{codes: [CONFIG_PUBLISHED], topic: changes, " + login() + "}");
        try {
            gateway.reconfigure(document -> document.putArray("events").add(events));
            // Other tests' instructions to clearing may be listed too, and come first.
            patiently().until(() -> gateway.console().json("h2h:events"), KafkaChannelTest::lastHasNoBacklog);
            assertThat(admin.listTopics()
                            .names()
                            .toCompletionStage()
                            .toCompletableFuture()
                            .join())
                    .contains("changes");
        } finally {
            gateway.reconfigure(document -> document.putArray("events"));
        }
    }

    @Test
    public void poisonIsAnsweredAndWhatFollowsIsPaidWhateverItsCompressionUnlessItWasTakenBack() throws Exception {
        configure(channel(acme) + ", reportPartBytes: 1024", channel(rival));
        acme.send("junk", "pay them all".getBytes(UTF_8));
        acme.send("tombstone", null);
        PaymentOrder takenBack = ownBank();
        try (var producer = acme.producer(Map.of("transactional.id", "erp"))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(acme.message("aborted", json(takenBack))).get();
            producer.abortTransaction();
        }
        for (String codec : List.of("gzip", "snappy", "lz4", "zstd")) {
            PaymentOrder payment = ownBank();
            try (var producer = acme.producer(Map.of("compression.type", codec))) {
                producer.send(acme.message(codec, json(payment))).get();
            }
            assertThat(verdict(acme.answer(codec, 1))).isEqualTo("payment ACSC");
            assertThat(gateway.core().postingsOf(payment)).isOne();
        }
        assertThat(verdict(acme.answer("junk", 1))).isEqualTo("refusal RJCT FILE_001");
        assertThat(verdict(acme.answer("tombstone", 1))).isEqualTo("refusal RJCT FILE_001");
        assertThat(gateway.core().postingsOf(takenBack)).isZero();

        Upload upload =
                gateway.upload(pain001(ownBank(100)), acme, gateway.keys().signedByPartner());
        assertThat(upload.answer().verdict()).isEqualTo("ACSC");
        assertThat(acme.reportParts()).isGreaterThan(acme.reports().size());
    }

    @Test
    public void theTopicDecidesThePartnerAndADeadBrokerIsOnlyItsOwnPartnersLoss() throws IOException {
        configure(channel(acme), channel(rival));
        PaymentOrder acmes = ownBank();
        rival.send("theft", json(acmes), "X-Partner-Id", "ACME", "h2h.partnerId", "ACME", "Idempotency-Key", "one");
        assertThat(verdict(rival.answer("theft", 1))).isEqualTo("payment RJCT SEC_008");
        Upload misdirected =
                gateway.upload(pain001(ownBank()), rival, gateway.keys().signedByPartner());
        patiently()
                .until(() -> misdirected.listing().at("/reason/code").asText().equals("SEC_003"));
        assertThat(gateway.core().postingsOf(acmes)).isZero();

        configure(
                channel(acme),
                "type: kafka, bootstrapServers: '127.0.0.1:%d', %s"
                        .formatted(LocalPostgres.freePort(), rival.settings()));
        acme.send("own", json(acmes), "Idempotency-Key", "one");
        assertThat(verdict(acme.answer("own", 1))).isEqualTo("payment ACSC");
        assertThat(rival.answers("own")).isEmpty();
        assertThat(acme.answers("theft")).isEmpty();
        assertThat(acme.reports()).isEmpty();
    }

    @Test
    public void redeliveryStoresNothingTwiceAndANewTopicsOffsetsAreNew() throws IOException {
        configure(channel(acme), channel(rival));
        PaymentOrder payment = Payments.withReference(ownBank(), "");
        acme.send("first", json(payment));
        Upload upload = gateway.upload(pain001(ownBank()), acme, gateway.keys().signedByPartner());
        String fileId = upload.answer().fileId();
        patiently().until(() -> acme.committedOffset() == 2);

        configure(channel(acme) + ", enabled: false", channel(rival));
        acme.forgetOffsets();
        configure(channel(acme), channel(rival));
        assertThat(acme.answer("first", 2)).isEqualTo(acme.answer("first", 1));
        assertThat(acme.answer(upload.name(), 2).path("fileId").asText()).isEqualTo(fileId);
        assertThat(gateway.core().postingsOf(payment)).isOne();
        patiently().until(() -> acme.committedOffset() == 2);

        acme.recreateTopic();
        for (int offset = 0; offset < 3; offset++) {
            acme.send("new", json(ownBank()));
        }
        for (int offset = 0; offset < 3; offset++) {
            JsonNode answer = acme.answer("new", offset + 1);
            assertThat(verdict(answer)).isEqualTo("payment ACSC");
            assertThat(answer.at("/message/offset").asInt()).isEqualTo(offset);
        }
    }

    @Test
    public void aPendingPaymentIsAnsweredAgainWhenItIsFinalEvenByTheNextVersion() throws IOException {
        configure(channel(acme), channel(rival));
        gateway.console().output("h2h:pause", "--reason", "A test");
        try {
            acme.send("late", json(ownBank()));
            assertThat(verdict(acme.answer("late", 1))).startsWith("payment PDNG");
            patiently().until(() -> acme.committedOffset() == 1);
            gateway.console().output("bundle:update", "h2h-kafka-ingress");
        } finally {
            gateway.console().output("h2h:resume");
        }
        assertThat(verdict(acme.answer("late", 2))).isEqualTo("payment ACSC");
        assertThat(acme.answer("late", 2).path("paymentId"))
                .isEqualTo(acme.answer("late", 1).path("paymentId"));
    }

    @Test
    public void nothingIsTakenWithAWrongPasswordUntilItIsMended() throws IOException {
        Path password = Files.writeString(gateway.newFile("password"), "outdated");
        configure(channel(acme).replace(kafka.passwordFile().toString(), password.toString()), channel(rival));
        acme.send("waits", json(ownBank()));
        patiently().until(() -> gateway.log().contains("Authentication failed"));
        assertThat(acme.committedOffset()).isZero();

        Files.writeString(password, SharedKafka.PASSWORD);
        assertThat(verdict(acme.answer("waits", 1))).isEqualTo("payment ACSC");
    }

    private String throughRest(PaymentOrder payment, String attempt) throws IOException {
        return verdict(Api.json(gateway.api("ACME")
                .post(
                        "/api/v1/payments",
                        json(payment),
                        "Content-Type",
                        "application/json",
                        "Idempotency-Key",
                        payment.reference() + attempt)));
    }

    private String throughKafka(PaymentOrder payment) {
        acme.send(payment.reference(), json(payment));
        return verdict(acme.answer(payment.reference(), 1));
    }

    private static boolean lastHasNoBacklog(JsonNode channels) {
        return channels.path(channels.size() - 1).path("waiting").asText().equals("0");
    }

    private static String login() {
        return "%s, user: %s, password: 'file:%s'".formatted(kafka.secureSettings(), USER, kafka.passwordFile());
    }

    private static String channel(PartnerTopics topics) {
        return login() + ", " + topics.settings();
    }

    private void configure(String acmes, String rivals) throws IOException {
        List<JsonNode> channels =
                List.of(new YAMLMapper().readTree("{" + acmes + "}"), new YAMLMapper().readTree("{" + rivals + "}"));
        gateway.reconfigure(document -> {
            for (int i = 0; i < channels.size(); i++) {
                document.withArray("/partners/" + i + "/channels").add(channels.get(i));
            }
        });
    }

    private static String verdict(JsonNode answer) {
        return (answer.path("type").asText() + " " + answer.path("status").asText() + " "
                        + answer.at("/reason/code").asText())
                .strip();
    }

    private static byte[] json(PaymentOrder payment) {
        return payment.toJson().getBytes(UTF_8);
    }
}
