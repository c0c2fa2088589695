package io.h2h.sandbox.brokers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Not Vault: as much of its documented HTTP API as the gateway uses. It has AppRole's login, a token's look-up and
 * renewal, and the reading of a KV version 2 secret. No policy allows a path with {@code forbidden} in it.
 */
public final class VaultStandIn implements AutoCloseable {
    public static final String ROLE_ID = "gateway";
    public static final String SECRET_ID = "the-secret-id";
    public static final Duration TOKEN_TTL = Duration.ofHours(1);
    public static final Duration TOKEN_MAX_TTL = Duration.ofHours(4);

    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpServer server;
    private final InstantSource clock;
    private final Map<String, Lease> tokens = new HashMap<>();
    private final Map<String, Map<String, ?>> secrets = new HashMap<>();
    private final List<String> requests = new ArrayList<>();
    private String namespace = "";
    private boolean sealed;
    private @Nullable String activeNode;

    private record Lease(Instant ends, Instant endsAtLatest) {}

    private record Reply(int status, Map<String, ?> body) {
        static Reply error(int status, String... messages) {
            return new Reply(status, Map.of("errors", List.of(messages)));
        }
    }

    /** With no TLS context, it serves plain HTTP. */
    public VaultStandIn(InstantSource clock, @Nullable SSLContext tls) throws IOException {
        this.clock = clock;
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        if (tls == null) {
            server = HttpServer.create(address, 0);
        } else {
            HttpsServer secure = HttpsServer.create(address, 0);
            secure.setHttpsConfigurator(new HttpsConfigurator(tls));
            server = secure;
        }
        server.createContext("/v1/", this::serve);
        server.start();
    }

    public String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort();
    }

    /** The path is such as {@code secret/data/bank}. */
    public synchronized void put(String apiPath, Map<String, ?> fields) {
        secrets.put(apiPath, fields);
    }

    public synchronized String issueToken() {
        String token = "hvs." + UUID.randomUUID();
        Instant now = clock.instant();
        tokens.put(token, new Lease(now.plus(TOKEN_TTL), now.plus(TOKEN_MAX_TTL)));
        return token;
    }

    public synchronized void revokeTokens() {
        tokens.clear();
    }

    public synchronized void moveTo(String newNamespace) {
        namespace = newNamespace;
    }

    public synchronized void setSealed(boolean isSealed) {
        sealed = isSealed;
    }

    /** As a standby that does not forward requests. */
    public synchronized void redirectTo(VaultStandIn active) {
        activeNode = active.url();
    }

    /** The paths asked for so far. */
    public synchronized List<String> requests() {
        return List.copyOf(requests);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private synchronized void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath().substring("/v1/".length());
            requests.add(path);
            if (activeNode != null) {
                exchange.getResponseHeaders().set("Location", activeNode + exchange.getRequestURI());
            }
            Reply reply = activeNode != null ? Reply.error(307) : answer(exchange, path);
            byte[] body = JSON.writeValueAsString(reply.body()).getBytes(UTF_8);
            exchange.sendResponseHeaders(reply.status(), body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private Reply answer(HttpExchange exchange, String path) throws IOException {
        if (sealed) {
            return Reply.error(503, "Vault is sealed");
        }
        String request = exchange.getRequestMethod() + " " + path;
        boolean inNamespace = namespace.equals(header(exchange, "X-Vault-Namespace"));
        if (inNamespace && request.equals("POST auth/approle/login")) {
            JsonNode proof = JSON.readTree(exchange.getRequestBody());
            return proof.path("role_id").asText().equals(ROLE_ID)
                            && proof.path("secret_id").asText().equals(SECRET_ID)
                    ? grant(issueToken(), TOKEN_TTL)
                    : Reply.error(400, "invalid role or secret ID");
        }
        String token = header(exchange, "X-Vault-Token");
        Lease lease = tokens.get(token);
        Instant now = clock.instant();
        if (!inNamespace || lease == null || !now.isBefore(lease.ends()) || path.contains("forbidden")) {
            return Reply.error(403, "permission denied");
        }
        if (request.equals("GET auth/token/lookup-self")) {
            long ttl = Duration.between(now, lease.ends()).toSeconds();
            return new Reply(200, Map.of("data", Map.of("ttl", ttl, "renewable", true)));
        }
        if (request.equals("POST auth/token/renew-self")) {
            Instant ends =
                    now.plus(TOKEN_TTL).isBefore(lease.endsAtLatest()) ? now.plus(TOKEN_TTL) : lease.endsAtLatest();
            tokens.put(token, new Lease(ends, lease.endsAtLatest()));
            return grant(token, Duration.between(now, ends));
        }
        Map<String, ?> fields = secrets.get(path);
        return fields != null && request.startsWith("GET ")
                ? new Reply(200, Map.of("data", Map.of("data", fields, "metadata", Map.of("destroyed", false))))
                : Reply.error(404);
    }

    private static Reply grant(String token, Duration ttl) {
        return new Reply(
                200,
                Map.of("auth", Map.of("client_token", token, "lease_duration", ttl.toSeconds(), "renewable", true)));
    }

    private static String header(HttpExchange exchange, String name) {
        return exchange.getRequestHeaders().getOrDefault(name, List.of("")).get(0);
    }
}
