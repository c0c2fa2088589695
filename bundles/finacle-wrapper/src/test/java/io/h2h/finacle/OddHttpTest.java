package io.h2h.finacle;

import static io.h2h.finacle.Fixtures.POSTED;
import static io.h2h.finacle.Fixtures.posting;
import static io.h2h.finacle.Fixtures.reply;
import static io.h2h.finacle.ScriptedCore.http;
import static io.h2h.finacle.ScriptedCore.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.banking.PostingOutcome.InDoubt;
import io.h2h.api.banking.PostingOutcome.NotSent;
import io.h2h.api.banking.PostingOutcome.Posted;
import java.io.IOException;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class OddHttpTest {
    static Stream<Named<UnaryOperator<String>>> doubtful() {
        return Stream.of(
                Named.of("500", body -> http("500 Error", body)),
                Named.of("503", body -> http("503 Busy\r\nRetry-After: 0", body)),
                Named.of("307", body -> http("307 Moved\r\nLocation: /again", body)),
                Named.of("401", body -> http("401 Who\r\nWWW-Authenticate: Basic realm=\"x\"", body)),
                Named.of("204", body -> "HTTP/1.1 204 None\r\n\r\n"),
                Named.of("empty", body -> http("200 OK", "")),
                Named.of("HTML", body -> http("200 OK", "<html><body>Maintenance</body></html>")),
                Named.of("not HTTP", body -> body),
                Named.of("cut short", body -> http("200 OK", body + "  ").stripTrailing()),
                Named.of("too large", body -> http("200 OK", body + " ".repeat(Connection.MAX_REPLY_BYTES))),
                Named.of("many headers", body -> http("200 OK" + "\r\nX: y".repeat(200), body)),
                Named.of("DTD", body -> http("200 OK", "<!DOCTYPE FIXML [<!ENTITY a \"b\">]>" + body)),
                Named.of("deep", body -> http("200 OK", "<a>".repeat(20_000) + "</a>".repeat(20_000))),
                Named.of("two documents", body -> http("200 OK", body + body)));
    }

    static Stream<Named<UnaryOperator<String>>> sound() {
        return Stream.of(
                Named.of("HTTP/1.0", body -> "HTTP/1.0 200 OK\r\n\r\n" + body),
                Named.of("100 first", body -> "HTTP/1.1 100 Continue\r\n\r\n" + http("200 OK", body)),
                Named.of("byte order mark", body -> http("200 OK", "\ufeff" + body)),
                Named.of(
                        "chunked",
                        body -> "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
                                + Integer.toHexString(body.length()) + "\r\n" + body + "\r\n0\r\n\r\n"));
    }

    @ParameterizedTest
    @MethodSource("doubtful")
    void anOddAnswerIsADoubtAfterOneRequest(UnaryOperator<String> framing) throws IOException {
        assertThat(answeredWith(framing)).isInstanceOf(InDoubt.class);
    }

    @ParameterizedTest
    @MethodSource("sound")
    void anyLawfulFramingIsRead(UnaryOperator<String> framing) throws IOException {
        assertThat(answeredWith(framing)).isEqualTo(new Posted("2027-01-04/M4"));
    }

    @Test
    void aReplyThatNeverEndsMeetsTheDeadline() throws IOException {
        ScriptedCore.Script endless = (uuid, socket) -> {
            while (true) {
                write(socket, "HTTP/1.1 102 Processing\r\n\r\n");
            }
        };
        try (ScriptedCore core = new ScriptedCore(endless);
                Finacle finacle = core.client("responseTimeout=600ms")) {
            assertThat(((InDoubt) finacle.postPayment(posting("7-1"))).cause()).contains("within 600 ms");
        }
    }

    @Test
    void aConnectionIsReusedUntilTheCoreClosesItOrSpeaksUnasked() throws IOException {
        try (ScriptedCore core = ScriptedCore.confirming();
                Finacle finacle = core.client("maxIdle=10m")) {
            finacle.postPayment(posting("7-1"));
            finacle.postPayment(posting("7-2"));
            assertThat(core.connections).hasSize(1);

            core.connections.get(0).shutdownOutput();
            assertThat(finacle.postPayment(posting("7-3"))).isInstanceOf(Posted.class);
            Socket second = core.connections.get(1);
            second.setTcpNoDelay(true);
            write(second, http("408 Timeout", ""));
            assertThat(finacle.postPayment(posting("7-4"))).isInstanceOf(Posted.class);

            assertThat(core.connections).hasSize(3);
            assertThat(core.requests).hasSize(4);
        }
    }

    @Test
    void aConnectionThatWasIdleTooLongIsNotUsed() throws IOException {
        try (ScriptedCore core = ScriptedCore.confirming();
                Finacle finacle = core.client("maxIdle=1ms")) {
            await().until(() -> finacle.postPayment(posting("7-1")) instanceof Posted && core.connections.size() > 1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"close announced", "HTTP/1.0", "another's reply"})
    void aConnectionThatCannotBeTrustedIsNotReused(String why) throws IOException {
        ScriptedCore.Script script = (uuid, socket) -> write(
                socket,
                switch (why) {
                    case "close announced" -> http("200 OK\r\nConnection: close", reply(uuid, "SUCCESS", POSTED));
                    case "HTTP/1.0" ->
                        http("200 OK", reply(uuid, "SUCCESS", POSTED)).replace("HTTP/1.1", why);
                    default -> http("200 OK", reply("other", "SUCCESS", POSTED));
                });
        try (ScriptedCore core = new ScriptedCore(script);
                Finacle finacle = core.client("maxIdle=10m")) {
            finacle.postPayment(posting("7-1"));
            finacle.postPayment(posting("7-2"));
            assertThat(core.connections).hasSize(2);
        }
    }

    @Test
    void aCallThatGetsNoConnectionSendsNothing() throws Exception {
        CountDownLatch release = new CountDownLatch(1);
        ScriptedCore.Script held = (uuid, socket) -> {
            release.await();
            ScriptedCore.confirm(uuid, socket);
        };
        try (ScriptedCore core = new ScriptedCore(held);
                Finacle finacle = core.client("maxConnections=1", "connectTimeout=500ms")) {
            Future<PostingOutcome> first = CompletableFuture.supplyAsync(() -> finacle.postPayment(posting("7-1")));
            await().until(() -> core.requests.size() == 1);

            assertThat(finacle.postPayment(posting("7-2"))).isInstanceOf(NotSent.class);
            release.countDown();

            assertThat(first.get()).isInstanceOf(Posted.class);
            assertThat(core.requests).hasSize(1);
        }
    }

    private static PostingOutcome answeredWith(UnaryOperator<String> framing) throws IOException {
        ScriptedCore.Script script = (uuid, socket) -> {
            write(socket, framing.apply(reply(uuid, "SUCCESS", POSTED)));
            socket.shutdownOutput();
        };
        try (ScriptedCore core = new ScriptedCore(script);
                Finacle finacle = core.client()) {
            PostingOutcome outcome = finacle.postPayment(posting("7-1"));
            assertThat(core.requests).hasSize(1);
            return outcome;
        }
    }
}
