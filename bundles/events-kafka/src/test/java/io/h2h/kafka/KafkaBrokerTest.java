package io.h2h.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.event.Event;
import io.h2h.host.event.EventBroker;
import io.h2h.sandbox.brokers.LocalKafka;
import io.h2h.sandbox.brokers.ServerCertificate;
import io.h2h.sandbox.postgres.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KafkaBrokerTest {
    private static final String PASSWORD = "a \"quoted\"; one";
    private static final DefaultCamelContext CAMEL = new DefaultCamelContext();

    @TempDir
    static Path folder;

    private static LocalKafka kafka;
    private static int securePort;
    private static ServerCertificate certificate;

    private final KafkaBroker broker = new KafkaBroker(CAMEL);
    private final Map<String, Object> settings =
            new HashMap<>(Map.of("bootstrapServers", kafka.bootstrapServers(), "topic", "events"));

    @BeforeAll
    static void start() throws Exception {
        securePort = LocalPostgres.freePort();
        certificate = ServerCertificate.createIn(folder);
        kafka = LocalKafka.secured(folder, securePort, certificate, PASSWORD);
        kafka.start();
        CAMEL.start();
    }

    @AfterAll
    static void stop() {
        kafka.close();
        CAMEL.stop();
    }

    @Test
    void whatWasAcknowledgedSurvivesACrashInOrderAndNothingIsAcknowledgedDuringIt() throws Exception {
        send(0, 5000);
        kafka.kill();
        try {
            assertThatIOException()
                    .isThrownBy(() -> send(5000, 10_000))
                    .withMessageContaining(kafka.bootstrapServers());
        } finally {
            kafka.start();
        }
        await().atMost(Duration.ofMinutes(1))
                .ignoreException(IOException.class)
                .untilAsserted(() -> send(5000, 10_000));

        Map<String, List<Integer>> byKey = new HashMap<>();
        kafka.read(
                "events",
                (key, value) ->
                        byKey.computeIfAbsent(key, k -> new ArrayList<>()).add(Integer.valueOf(value)));
        assertThat(byKey)
                .hasSize(10)
                .allSatisfy(
                        (key, numbers) -> assertThat(numbers.stream().distinct().toList())
                                .hasSize(1000)
                                .isSorted());
    }

    @Test
    void tlsAndSaslAdmitOnlyTheRightPasswordAndATrustedServer() throws Exception {
        Path password = Files.writeString(folder.resolve("password"), "wrong");
        settings.putAll(Map.of(
                "bootstrapServers", "127.0.0.1:" + securePort,
                "topic", "secured",
                "tls", "true",
                "saslMechanism", "PLAIN",
                "user", "h2h",
                "password", "file:" + password));
        assertThatIOException().isThrownBy(() -> send(0, 1)).withStackTraceContaining("SSL handshake failed");
        settings.put("trustedCertificates", "file:" + certificate.certificate());
        assertThatIOException().isThrownBy(() -> send(0, 1)).withStackTraceContaining("Authentication failed");

        Files.writeString(password, PASSWORD);
        send(7, 8);

        List<String> values = new ArrayList<>();
        kafka.read("secured", (key, value) -> values.add(value));
        assertThat(values).containsExactly("7");
        broker.removeSaslProviders();
        assertThat(Security.getProviders())
                .noneMatch(provider -> provider.getClass().getName().contains("kafka"));
    }

    @Test
    void tlsIsOnUnlessEveryServerIsOnThisMachine() {
        assertThat(KafkaSettings.of(new Settings(settings)).cluster().access().tls())
                .isFalse();
        settings.put("bootstrapServers", "127.0.0.1:9092, kafka.example:9092");
        assertThat(KafkaSettings.of(new Settings(settings)).cluster().access().tls())
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "bootstrapServers,localhost",
        "bootstrapServers,localhost:70000",
        "topic,a b",
        "acks,0",
        "saslMechanism,PLAIN",
        "trustedCertificates,ca.pem"
    })
    void aBadSettingIsNamed(String key, String value) {
        settings.put(key, value);
        assertThatThrownBy(() -> broker.check(new Settings(settings)))
                .isInstanceOf(InvalidSetting.class)
                .hasMessageContaining(key);
    }

    private void send(int from, int to) throws IOException, InterruptedException {
        try (EventBroker.Connection connection = broker.connect(new Settings(settings))) {
            connection.send(IntStream.range(from, to)
                    .mapToObj(n -> new Event(
                            "id" + n,
                            "CODE",
                            "file" + n % 10,
                            Integer.toString(n).getBytes(UTF_8)))
                    .toList());
        }
    }
}
