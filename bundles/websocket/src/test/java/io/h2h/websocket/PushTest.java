package io.h2h.websocket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.http.Body;
import io.h2h.host.http.Caller;
import io.h2h.host.operator.FileState;
import io.h2h.store.TestDatabase;
import io.h2h.store.Transaction;
import io.h2h.store.file.Arrival;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.StoredContent;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.payment.StoredPayment;
import io.h2h.store.work.Claim;
import io.h2h.store.work.WorkKind;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.WebSocketHandshakeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.apache.camel.impl.engine.SimpleCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PushTest {
    private static final Party PARTY = new Party("Ada", "DE89370400440532013000", "", "");
    private static final Payment PAYMENT = new Payment(
            1, "", "", "R \"1\"", PARTY, PARTY, new BigDecimal("10.50"), "EUR", LocalDate.EPOCH, "", Map.of());

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    private final Set<String> revoked = ConcurrentHashMap.newKeySet();
    private final List<Node> nodes = new ArrayList<>();
    private Node node;

    private record Known(ChannelConfig channel, Set<String> revoked) implements Caller {
        @Override
        public boolean stillAdmitted() {
            return !revoked.contains(channel.partnerId());
        }

        @Override
        public String correlationId() {
            return "c";
        }

        @Override
        public CompletableFuture<Body> body(long maxBytes) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Executor queries() {
            throw new UnsupportedOperationException();
        }

        @Override
        public Executor transfers() {
            throw new UnsupportedOperationException();
        }
    }

    private final class Node extends Handler.Abstract {
        final Server server = new Server(new InetSocketAddress("127.0.0.1", 0));
        final PushHandler push;

        Node(Duration patience) throws Exception {
            push = new PushHandler(store.database(), patience);
            nodes.add(this);
            server.setHandler(this);
            server.start();
        }

        @Override
        public boolean handle(Request request, Response response, Callback callback) throws Exception {
            request.setAttribute(
                    Caller.ATTRIBUTE, new Known(channelOf(request.getHeaders().get("Partner")), revoked));
            return push.handle(request, response, callback);
        }

        Client connect(String partnerId, String after) {
            return new Client(uri(after), "Partner", partnerId);
        }

        URI uri(String after) {
            return URI.create("ws://127.0.0.1:" + server.getURI().getPort() + PushHandler.PATH + "?after=" + after);
        }

        /** What {@code ws-dynamic:push} makes of a body. */
        Object pushFor(Object body) {
            Exchange exchange = new DefaultExchange(new SimpleCamelContext());
            exchange.getIn().setBody(body);
            push.process(exchange);
            return exchange.getIn().getBody();
        }

        /** Past its hello. */
        Client listen(String partnerId) throws Exception {
            Client client = connect(partnerId, "");
            assertThat(client.next().path("type").asText()).isEqualTo("hello");
            return client;
        }
    }

    @BeforeEach
    void start() throws Exception {
        node = new Node(Duration.ofSeconds(30));
    }

    @AfterEach
    void stop() throws Exception {
        for (Node each : nodes) {
            each.push.stop();
            each.server.stop();
        }
    }

    @Test
    void anyNodeResumesFromAnyEventWithTheSameEventsInTheSameOrder() throws Exception {
        Client live = node.listen("ACME");
        long file = receive("ACME");
        store.database().run(tx -> reject(tx, file, 0, 3));
        store.database().run(tx -> reject(tx, file, 3, 2));
        store.database().run(tx -> FileTable.moveTo(tx, file, FileState.COMPLETED));

        List<JsonNode> events = live.next(7);
        assertThat(events.subList(1, 6))
                .extracting(event -> event.path("payment").asText())
                .isEqualTo(IntStream.rangeClosed(1, 5)
                        .mapToObj(n -> FileIds.text(file) + "-" + n)
                        .toList());
        assertThat(events.get(1).toString())
                .contains("\"reference\":\"R \\\"1\\\"\"", "\"10.50\"", "AM04")
                .doesNotContain("node7", "operators only");
        assertThat(events.get(6).at("/counts/RJCT").asInt()).isEqualTo(5);
        Node other = new Node(Duration.ofSeconds(30));
        for (int last = 0; last < 6; last++) {
            Client resumed = other.connect("ACME", idOf(events.get(last)));
            assertThat(idOf(resumed.next())).isEqualTo(idOf(events.get(last)));
            assertThat(resumed.next(6 - last)).isEqualTo(events.subList(last + 1, 7));
        }
    }

    @Test
    void aLongTransactionHoldsUpNoOneAndIsNotMissed() throws Exception {
        Client live = node.listen("ACME");
        long slow = receive("ACME");
        live.next();
        JsonNode overtaker;
        try (Transaction intake = store.database().begin()) {
            // Its entry gets its row id now, before that of the file which commits first.
            intake.update("SET CONSTRAINTS ALL IMMEDIATE");
            reject(intake, slow, 0, 1);
            long quick = receive("ACME");
            overtaker = live.next();
            assertThat(overtaker.path("file").asText()).isEqualTo(FileIds.text(quick));
            intake.commit();
        }
        JsonNode late = live.next();
        assertThat(late.path("payment").asText()).isEqualTo(FileIds.text(slow) + "-1");
        assertThat(node.connect("ACME", idOf(overtaker)).next(2).get(1)).isEqualTo(late);
    }

    @Test
    void aPartnerGetsNothingOfAnothersAndOneThatNeverListensLeavesNoEntry() throws Exception {
        Client acme = node.listen("ACME");
        Client rival = node.listen("RIVAL");
        long quiet = receive("QUIET");
        store.database().run(tx -> reject(tx, quiet, 0, 1));
        receive("ACME");
        long own = receive("RIVAL");

        assertThat(rival.next().path("file").asText()).isEqualTo(FileIds.text(own));
        assertThat(node.connect("RIVAL", idOf(acme.next())).closeCode()).isEqualTo(4410);
        assertThat(store.count("push_entry WHERE file_id = " + quiet)).isZero();
        revoked.add("RIVAL");
        assertThat(rival.closeCode()).isEqualTo(4401);
        node.push.stop();
        assertThat(acme.closeCode()).isEqualTo(1012);
    }

    @Test
    void anIdIsRefusedOnceEventsAfterItMayBeGone() throws Exception {
        Client live = node.listen("ACME");
        IntStream.range(0, 3).forEach(i -> receive("ACME"));
        List<JsonNode> events = live.next(3);
        store.update("UPDATE push_entry SET at = now() - interval '8 days'");
        new Streams(store.database()).tidy(List.of());

        assertThat(node.connect("ACME", idOf(events.get(0))).closeCode()).isEqualTo(4410);
        assertThat(idOf(node.connect("ACME", idOf(events.get(2))).next())).isEqualTo(idOf(events.get(2)));
        store.update("UPDATE push_stream SET keep_until = now() - interval '1 day'");
        assertThat(node.connect("ACME", idOf(events.get(2))).closeCode()).isEqualTo(4410);
    }

    @Test
    void aReaderThatStallsIsDropped() throws Exception {
        Node impatient = new Node(Duration.ofMillis(300));
        impatient.listen("ACME");
        long file = receive("ACME");
        for (int group = 0; group < 30; group++) {
            int first = group * 1000;
            store.database().run(tx -> reject(tx, file, first, 1000));
        }
        await().atMost(Duration.ofSeconds(30))
                .until(() -> impatient.pushFor(channelOf("ACME")).equals(0L));
    }

    @Test
    void theEndpointPushesAtOnceAndCountsThePartnersSocketsOnThisNode() throws Exception {
        Client live = node.listen("ACME");
        node.listen("ACME");
        node.listen("RIVAL");
        receive("ACME");
        live.next();
        long file = receive("ACME");

        assertThat(node.pushFor(channelOf("ACME"))).isEqualTo(2L);

        assertThat(store.count("push_entry WHERE seq IS NOT NULL AND file_id = " + file))
                .isOne();
        assertThat(live.next().path("file").asText()).isEqualTo(FileIds.text(file));
        assertThat(node.pushFor(channelOf("QUIET"))).isEqualTo(0L);
        assertThatThrownBy(() -> node.pushFor("ACME")).hasMessageContaining("needs a ChannelConfig");
    }

    @Test
    void whatIsNotAListenerIsTurnedAway() throws Exception {
        Client talker = node.listen("RIVAL");
        talker.socket.sendText("hello", true).join();
        assertThat(talker.closeCode()).isEqualTo(1003);
        assertThatThrownBy(() -> new Client(node.uri(""), "Partner", "ACME", "Origin", "https://other.example"))
                .hasCauseInstanceOf(WebSocketHandshakeException.class);
        assertThatThrownBy(() -> node.connect("ACME", "17")).hasCauseInstanceOf(WebSocketHandshakeException.class);
        for (int i = 0; i < Listeners.MAX_PER_PARTNER; i++) {
            node.listen("ACME");
        }
        assertThat(node.connect("ACME", "").closeCode()).isEqualTo(1013);
        node.listen("RIVAL");
    }

    private long receive(String partnerId) {
        Arrival arrival =
                new Arrival(partnerId, "api", "PAYMENT", UUID.randomUUID().toString(), "a.csv", "c", Instant.now());
        return store.database().call(tx -> FileTable.insert(tx, arrival, new StoredContent(0, 0), null));
    }

    private static void reject(Transaction tx, long file, int first, int count) {
        Problem reason = new Problem(ErrorCode.FIN_001, "No funds. ".repeat(50));
        new StateMachine(new Claim(file, WorkKind.INTAKE, 0, "ACME", 1, "node7", null))
                .insert(
                        tx,
                        first,
                        Collections.nCopies(count, new StoredPayment(PAYMENT, PAYMENT, null)),
                        IntStream.range(0, count)
                                .mapToObj(i -> new Change(i, PaymentState.REJECTED, reason, "operators only"))
                                .toList(),
                        true);
    }

    private static ChannelConfig channelOf(String partnerId) {
        return new ChannelConfig(partnerId, "api", Caller.CHANNEL_TYPE, true, "PAYMENT", Settings.NONE);
    }

    private static String idOf(JsonNode event) {
        return event.path("id").asText();
    }
}
