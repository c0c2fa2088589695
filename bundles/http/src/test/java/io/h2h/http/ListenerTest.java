package io.h2h.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.http.HttpPaths;
import io.h2h.sandbox.postgres.LocalPostgres;
import io.h2h.store.TestDatabase;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Exchange;
import org.apache.camel.impl.engine.SimpleCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.osgi.framework.Version;

class ListenerTest {
    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    @Test
    void requestsWaitForAHandlersSuccessorWhileItsOwnFinish() throws Exception {
        try (Rig rig = new Rig(store, Map.of());
                Socket upload = rig.announce(rig.acme, 1)) {
            await().until(() -> rig.callers.size() == 1);
            CompletableFuture<Void> removal = CompletableFuture.runAsync(() -> rig.routes.remove(rig.echo));
            await().until(() ->
                    rig.routes.find("/echo", Set.of(HttpPaths.PARTNERS)).handler() == null);
            CompletableFuture<HttpResponse<String>> waiting = Rig.send(rig.request("/echo", rig.acme));

            assertThat(removal).isNotDone();
            upload.getOutputStream().write('x');
            assertThat(Rig.headOf(upload)).startsWith("HTTP/1.1 200");
            removal.join();
            rig.routes.add(Rig.saying("next"), List.of("/echo"), HttpPaths.PARTNERS, new Version("2"));
            assertThat(waiting.join().body()).isEqualTo("next");
        }
    }

    @Test
    void thePortStaysOpenBetweenTwoListenersAndUnderBoth() throws Exception {
        try (Rig rig = new Rig(store, Map.of())) {
            rig.listener().close();
            try (Socket queued = rig.announce(rig.acme, 0)) {
                HttpListener second = rig.anotherListener();
                assertThat(Rig.headOf(queued)).startsWith("HTTP/1.1 200");
                rig.replaceListener(rig.anotherListener());
                second.close();
            }
            assertThat(rig.status(rig.acme)).isEqualTo(200);
        }
    }

    @Test
    void operatorsPathsStayOffThePartnersPort() throws Exception {
        int operatorPort = LocalPostgres.freePort();
        try (Rig rig = new Rig(store, Map.of("operatorPort", operatorPort))) {
            rig.routes.add(Rig.saying("up"), List.of("/health/"), HttpPaths.OPERATORS, Version.emptyVersion);
            URI operators = URI.create("http://127.0.0.1:" + operatorPort);

            assertThat(Rig.send(rig.request("/health/live", rig.acme)).join().statusCode())
                    .isEqualTo(404);
            assertThat(Rig.send(HttpRequest.newBuilder(operators.resolve("/health/live")))
                            .join()
                            .body())
                    .isEqualTo("up");
            assertThat(Rig.send(HttpRequest.newBuilder(operators.resolve("/healthy")))
                            .join()
                            .statusCode())
                    .isEqualTo(404);
            assertThat(Rig.send(rig.request("", rig.acme).uri(operators.resolve("/echo")))
                            .join()
                            .statusCode())
                    .isEqualTo(404);
        }
    }

    @Test
    void aSilentClientIsCutAndOneAddressCannotTakeEveryConnection() throws Exception {
        try (Rig rig = new Rig(store, Map.of("idleTimeout", "500ms"));
                Socket silent = rig.announce(rig.acme, 1)) {
            assertThat(Rig.headOf(silent)).startsWith("HTTP/1.1 408");
        }
        try (Rig rig = new Rig(store, Map.of("maxConnectionsPerAddress", 1, "idleTimeout", "2m"));
                Socket first = rig.announce(rig.acme, 0)) {
            assertThat(Rig.headOf(first)).startsWith("HTTP/1.1 200");
            try (Socket second = new Socket(InetAddress.getLoopbackAddress(), rig.port)) {
                second.setSoTimeout(60_000);
                assertThat(second.getInputStream().read()).isEqualTo(-1);
            }
        }
    }

    @Test
    void failuresAreProblemsThatHideTheBanksInsides() throws Exception {
        try (Rig rig = new Rig(store, Map.of())) {
            rig.routes.add(
                    (request, response, callback) -> {
                        throw request.getMethod().equals("GET")
                                ? new IllegalStateException("db7.internal")
                                : new GatewayException(ErrorCode.SYS_004, "db7.internal");
                    },
                    List.of("/broken"),
                    HttpPaths.ANYONE,
                    Version.emptyVersion);

            assertThat(Rig.send(rig.request("/broken", "")).join().body())
                    .contains("\"status\":500")
                    .doesNotContain("db7");
            assertThat(Rig.send(rig.request("/broken", "").DELETE()).join().body())
                    .contains("\"status\":503", "SYS_004")
                    .doesNotContain("db7");
            assertThat(Rig.send(rig.request("/a/%2e%2e/echo", "")).join().body())
                    .contains("\"status\":400");
        }
    }

    @Test
    void theEndpointTellsWhereAChannelIsServedAndTakesUpItsNewestTokens() throws Exception {
        try (Rig rig = new Rig(store, Map.of("operatorPort", LocalPostgres.freePort()))) {
            String fresh = rig.tokensOfANode().issue("ACME", null, null, "bob");

            Object url = serve(rig.listener(), rig.partners.channels("http").get(0));

            assertThat(url).isEqualTo("http://127.0.0.1:" + rig.port);
            assertThat(rig.status(fresh)).isEqualTo(200);
        }
    }

    @Test
    void theEndpointRefusesWhatThisNodeDoesNotServe() throws Exception {
        ListenerSettings operatorsOnly = ListenerSettings.of(Map.of("operatorPort", LocalPostgres.freePort()));
        try (Rig rig = new Rig(store, Map.of());
                HttpListener forOperators =
                        new HttpListener(rig.partners, rig.tokens, rig.routes, operatorsOnly, Instant.MIN)) {
            ChannelConfig channel = rig.partners.channels("http").get(0);
            assertThatThrownBy(() -> serve(forOperators, channel)).hasMessageContaining("SYS_003");
            assertThatThrownBy(() -> serve(rig.listener(), "ACME")).hasMessageContaining("needs a ChannelConfig");

            rig.partners.put(channel.partnerId(), false, Map.of());
            assertThatThrownBy(() -> serve(rig.listener(), channel))
                    .hasMessageContainingAll("SYS_003", "does not serve");
        }
    }

    /** What {@code http-dynamic:serve} makes of a body. */
    private static Object serve(HttpListener listener, Object body) {
        Exchange exchange = new DefaultExchange(new SimpleCamelContext());
        exchange.getIn().setBody(body);
        listener.process(exchange);
        return exchange.getIn().getBody();
    }
}
