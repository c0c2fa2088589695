package io.h2h.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.event.Event;
import io.h2h.host.event.EventBroker;
import io.h2h.host.event.Inbox;
import io.h2h.sandbox.brokers.LocalRabbitMq;
import io.h2h.sandbox.brokers.ServerCertificate;
import io.h2h.sandbox.postgres.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RabbitBrokerTest {
    private static final String EXCHANGE = "amq.direct";

    @TempDir
    static Path folder;

    private static LocalRabbitMq rabbit;
    private static int securePort;
    private static ServerCertificate certificate;

    private final RabbitBroker broker = new RabbitBroker();
    private final Map<String, Object> settings = new HashMap<>(Map.of(
            "host",
            "127.0.0.1",
            "port",
            rabbit.port(),
            "exchange",
            EXCHANGE,
            "user",
            LocalRabbitMq.USER,
            "password",
            "file:" + rabbit.passwordFile()));

    @BeforeAll
    static void start() throws Exception {
        securePort = LocalPostgres.freePort();
        certificate = ServerCertificate.createIn(folder);
        rabbit = new LocalRabbitMq(
                folder,
                "listeners.ssl.default = 127.0.0.1:" + securePort,
                "ssl_options.certfile = " + certificate.certificate(),
                "ssl_options.keyfile = " + certificate.withKey());
        rabbit.start();
    }

    @AfterAll
    static void stop() {
        rabbit.close();
    }

    @Test
    void whatWasConfirmedSurvivesACrashInOrderAndNothingIsConfirmedDuringIt() throws Exception {
        bindQueue("KEPT", Map.of());
        try (EventBroker.Connection connection = broker.connect(new Settings(settings))) {
            connection.send(events("KEPT", 0, 500));
            rabbit.kill();
            assertThatIOException().isThrownBy(() -> connection.send(events("KEPT", 500, 1000)));
            assertThatIOException().isThrownBy(() -> send("KEPT", 500, 1000));
        } finally {
            rabbit.start();
        }
        send("KEPT", 500, 1000);

        assertThat(drain("KEPT"))
                .containsExactlyElementsOf(IntStream.range(0, 1000)
                        .mapToObj(n -> "id" + n + " " + n)
                        .toList());
    }

    @Test
    void anEventThatNoQueueTakesIsAFailure() throws Exception {
        assertThatIOException().isThrownBy(() -> send("UNBOUND", 0, 1)).withStackTraceContaining("no queue is bound");
        bindQueue("FULL", Map.of("x-max-length", 0, "x-overflow", "reject-publish"));
        assertThatIOException().isThrownBy(() -> send("FULL", 0, 5)).withStackTraceContaining("refused an event");
        settings.put("exchange", "absent");
        assertThatIOException().isThrownBy(() -> send("FULL", 0, 1)).withStackTraceContaining("NOT_FOUND");
    }

    @Test
    void tlsAdmitsOnlyATrustedServerOfTheRightName() throws Exception {
        bindQueue("SECURED", Map.of());
        settings.putAll(Map.of("port", securePort, "tls", "true"));
        assertThatIOException().isThrownBy(() -> send("SECURED", 0, 1)).withStackTraceContaining("PKIX");
        settings.put("trustedCertificates", "file:" + certificate.certificate());
        send("SECURED", 1, 2);
        settings.put("host", "localhost");
        assertThatIOException().isThrownBy(() -> send("SECURED", 2, 3)).withStackTraceContaining("No name matching");

        assertThat(drain("SECURED")).containsExactly("id1 1");
    }

    @Test
    void aNoticeComesAgainUntilItIsAcknowledged() throws Exception {
        settings.put("noticeQueue", "NOTICES");
        assertThatIOException()
                .isThrownBy(() -> broker.openNotices(new Settings(settings)))
                .withStackTraceContaining("NOT_FOUND");
        bindQueue("NOTICES", Map.of());
        send("NOTICES", 7, 8);
        for (boolean acknowledge : List.of(false, true)) {
            try (Inbox inbox = broker.openNotices(new Settings(settings))) {
                List<Inbox.Message> messages = await().until(inbox::poll, polled -> !polled.isEmpty());
                assertThat(messages)
                        .singleElement()
                        .satisfies(message ->
                                assertThat(message.body()).asString(UTF_8).isEqualTo("7"));
                if (acknowledge) {
                    inbox.acknowledge();
                }
            }
        }
        assertThat(drain("NOTICES")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"host,localhost:5672", "port,0", "exchange,a b", "queue,q", "password,hunter2"})
    void aBadSettingIsNamed(String key, String value) {
        settings.put(key, value);
        assertThatThrownBy(() -> broker.check(new Settings(settings)))
                .isInstanceOf(InvalidSetting.class)
                .hasMessageContaining(key);
    }

    private void send(String code, int from, int to) throws IOException, InterruptedException {
        try (EventBroker.Connection connection = broker.connect(new Settings(settings))) {
            connection.send(events(code, from, to));
        }
    }

    private static List<Event> events(String code, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(n ->
                        new Event("id" + n, code, "file", Integer.toString(n).getBytes(UTF_8)))
                .toList();
    }

    private static void bindQueue(String code, Map<String, Object> arguments) throws Exception {
        try (Connection connection = login()) {
            Channel channel = connection.createChannel();
            channel.queueDeclare(code, true, false, false, arguments);
            channel.queueBind(code, EXCHANGE, code);
        }
    }

    private static List<String> drain(String queue) throws Exception {
        try (Connection connection = login()) {
            Channel channel = connection.createChannel();
            List<String> messages = new ArrayList<>();
            for (GetResponse got = channel.basicGet(queue, true); got != null; got = channel.basicGet(queue, true)) {
                messages.add(got.getProps().getMessageId() + " " + new String(got.getBody(), UTF_8));
            }
            return messages;
        }
    }

    private static Connection login() throws Exception {
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost("127.0.0.1");
        factory.setPort(rabbit.port());
        factory.setUsername(LocalRabbitMq.USER);
        factory.setPassword(Files.readString(rabbit.passwordFile()));
        return factory.newConnection();
    }
}
