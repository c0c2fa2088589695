package io.h2h.web;

import java.net.CookieManager;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The console on a real server, and a browser. A user's name is their role. */
abstract class ServedConsole {
    static final String PASSWORD = "secret";
    final Map<Class<?>, Object> running = new HashMap<>();
    final Services services = new Services() {
        @Override
        public <T> Optional<T> find(Class<T> type) {
            return Optional.ofNullable(type.cast(running.get(type)));
        }
    };

    final CookieManager cookies = new CookieManager();
    private final HttpClient client = HttpClient.newBuilder()
            .cookieHandler(cookies)
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    private final Server server = new Server(new InetSocketAddress("127.0.0.1", 0));
    volatile Instant now = Instant.EPOCH;
    String token = "";

    @BeforeEach
    void start() throws Exception {
        Realm realm = (name, password) ->
                Optional.of(new User(name, List.of(name))).filter(user -> password.equals(PASSWORD));
        WebConsole console = new WebConsole(services, realm, () -> now);
        server.setHandler(new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                return console.handle(request, response, callback);
            }
        });
        server.start();
    }

    @AfterEach
    void stop() throws Exception {
        server.stop();
    }

    HttpResponse<String> logIn(String user, String password) {
        token = tokenIn(get("/login"));
        HttpResponse<String> answer = post("/login", "&user=" + user + "&password=" + password);
        if (answer.statusCode() == 303) {
            token = tokenIn(get("/search"));
        }
        return answer;
    }

    private static String tokenIn(HttpResponse<String> page) {
        return page.body().replaceFirst("(?s).*?name=\"token\" value=\"(\\w+)\".*", "$1");
    }

    static String location(HttpResponse<String> answer) {
        return answer.headers().firstValue("Location").orElse("");
    }

    HttpResponse<String> get(String path, String... headers) {
        return send(path, HttpRequest.newBuilder(), headers);
    }

    HttpResponse<String> post(String path, String fields, String... headers) {
        return send(
                path,
                HttpRequest.newBuilder()
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .POST(HttpRequest.BodyPublishers.ofString("token=" + token + fields)),
                headers);
    }

    private HttpResponse<String> send(String path, HttpRequest.Builder request, String... headers) {
        request.uri(server.getURI().resolve(Links.ROOT + path));
        return client.sendAsync(
                        (headers.length == 0 ? request : request.headers(headers)).build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
