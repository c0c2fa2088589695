package io.h2h.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.http.HttpPaths;
import io.h2h.sandbox.postgres.LocalPostgres;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.Exchange;
import org.apache.camel.impl.engine.SimpleCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Version;

class ListenerTest {
    @Test
    void requestsWaitForAHandlersSuccessorWhileItsOwnFinish() throws Exception {
        try (Rig rig = new Rig(Map.of());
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
        try (Rig rig = new Rig(Map.of())) {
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
        try (Rig rig = new Rig(Map.of("operatorPort", operatorPort))) {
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
        try (Rig rig = new Rig(Map.of("idleTimeout", "500ms"));
                Socket silent = rig.announce(rig.acme, 1)) {
            assertThat(Rig.headOf(silent)).startsWith("HTTP/1.1 408");
        }
        try (Rig rig = new Rig(Map.of("maxConnectionsPerAddress", 1, "idleTimeout", "2m"));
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
        try (Rig rig = new Rig(Map.of())) {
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
    void theEndpointTellsWhereAChannelIsServed() throws Exception {
        try (Rig rig = new Rig(Map.of())) {
            ChannelConfig channel = rig.partners.channels("http").get(0);
            Exchange exchange = new DefaultExchange(new SimpleCamelContext());
            exchange.getIn().setBody(channel);
            rig.listener().process(exchange);
            assertThat(exchange.getIn().getBody()).isEqualTo("http://127.0.0.1:" + rig.port);

            rig.partners.put(channel.partnerId(), false, Map.of());
            exchange.getIn().setBody(channel);
            assertThatThrownBy(() -> rig.listener().process(exchange)).hasMessageContaining("does not serve");
        }
    }
}
