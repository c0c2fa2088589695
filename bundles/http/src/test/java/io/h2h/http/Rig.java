package io.h2h.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.h2h.host.http.Body;
import io.h2h.host.http.Caller;
import io.h2h.host.http.HttpPaths;
import io.h2h.host.testing.NamedNode;
import io.h2h.sandbox.postgres.LocalPostgres;
import io.h2h.store.Database;
import io.h2h.store.TestDatabase;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.osgi.framework.Version;

/** A listener on a real database, whose path /echo tells who called and what arrived. */
final class Rig implements AutoCloseable {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final Partners partners = new Partners();
    final StoredTokens tokens;
    final Routes routes = new Routes();
    final List<Caller> callers = new CopyOnWriteArrayList<>();
    final Request.Handler echo = this::echo;
    final int port = LocalPostgres.freePort();
    final String acme;
    final String rival;
    private final Database database;
    private final Map<String, Object> properties = new HashMap<>();
    private HttpListener listener;

    Rig(TestDatabase store, Map<String, Object> settings) throws Exception {
        database = store.database();
        tokens = tokensOfANode();
        partners.put("ACME", true, Map.of());
        partners.put("RIVAL", true, Map.of());
        acme = tokens.issue("ACME", null, null, "ann");
        rival = tokens.issue("RIVAL", null, null, "ann");
        routes.add(echo, List.of("/echo"), HttpPaths.PARTNERS, Version.emptyVersion);
        properties.putAll(Map.of("port", port, "drainTimeout", "0s"));
        properties.putAll(settings);
        listener = anotherListener();
    }

    StoredTokens tokensOfANode() {
        return tokensOfANode(false);
    }

    StoredTokens tokensOfANode(boolean fourEyes) {
        return new StoredTokens(database, partners, new NamedNode("node"), fourEyes);
    }

    HttpListener anotherListener() throws Exception {
        return new HttpListener(partners, tokens, routes, ListenerSettings.of(properties), Instant.MIN);
    }

    HttpListener listener() {
        return listener;
    }

    void replaceListener(HttpListener next) {
        listener = next;
    }

    HttpRequest.Builder request(String path, String token) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("Authorization", "Bearer " + token);
    }

    int status(String token) {
        return send(request("/echo", token)).join().statusCode();
    }

    static CompletableFuture<HttpResponse<String>> send(HttpRequest.Builder request) {
        return CLIENT.sendAsync(request.timeout(Duration.ofSeconds(60)).build(), HttpResponse.BodyHandlers.ofString());
    }

    /** Sends the head of a request, and none of its body. */
    Socket announce(String token, long bytes) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(60_000);
        socket.getOutputStream()
                .write(("POST /echo HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + token
                                + "\r\nContent-Length: " + bytes + "\r\n\r\n")
                        .getBytes(UTF_8));
        return socket;
    }

    static String headOf(Socket socket) throws IOException {
        return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
                .lines()
                .takeWhile(line -> !line.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    static Request.Handler saying(String text) {
        return (request, response, callback) -> {
            Content.Sink.write(response, true, text, callback);
            return true;
        };
    }

    @Override
    public void close() {
        listener.close();
    }

    private boolean echo(Request request, Response response, Callback callback) {
        Caller caller = (Caller) request.getAttribute(Caller.ATTRIBUTE);
        callers.add(caller);
        caller.body(Long.MAX_VALUE)
                .thenAcceptAsync(
                        body -> Content.Sink.write(
                                response,
                                true,
                                caller.channel().partnerId() + " " + hash(body) + " " + request.getHeaders(),
                                callback),
                        caller.transfers())
                .exceptionally(failure -> {
                    callback.failed(failure);
                    return null;
                });
        return true;
    }

    private static String hash(Body body) {
        try {
            return Hashing.sha256().hashBytes(body.open().readAllBytes()).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
