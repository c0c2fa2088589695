package io.h2h.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.net.CookieManager;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On a real server with no services behind it: a request that gets past the guards is answered 503. */
class GuardsTest {
    private static final String PASSWORD = "secret";
    private static final Services NONE = new Services() {
        @Override
        public <T> Optional<T> find(Class<T> type) {
            return Optional.empty();
        }
    };

    private final CookieManager cookies = new CookieManager();
    private final HttpClient client = HttpClient.newBuilder()
            .cookieHandler(cookies)
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    private final Server server = new Server(new InetSocketAddress("127.0.0.1", 0));
    private volatile Instant now = Instant.EPOCH;
    private String token = "";

    @BeforeEach
    void start() throws Exception {
        Realm realm = (name, password) ->
                Optional.of(new User(name, List.of(name))).filter(user -> password.equals(PASSWORD));
        WebConsole console = new WebConsole(NONE, realm, () -> now);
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

    @ParameterizedTest
    @CsvSource({
        "viewer, ''",
        "operator, retry redeliver cancel propose decline edit roll-back pause resume rehearse",
        "approver, approve decline publish",
        "admin, retry redeliver cancel propose approve decline edit publish roll-back pause resume rehearse"
    })
    void eachRoleReachesExactlyItsActions(String role, String actions) {
        logIn(role, PASSWORD);
        assertThat(actionPaths()
                        .filter(path -> post(path, "").statusCode() != 403)
                        .map(path -> path.substring(path.lastIndexOf('/') + 1))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(
                        Splitter.on(' ').omitEmptyStrings().split(actions));
    }

    @Test
    void nothingIsServedWithoutALoginOrARole() {
        assertThat(logIn("stranger", PASSWORD).body()).contains("none of the roles");
        for (Routes.Route route : new Routes(NONE, () -> now).all()) {
            String path = route.path().replace('*', '1');
            assertThat(location(route.post() ? post(path, "") : get(path))).startsWith("/console/login");
        }
    }

    @Test
    void anActionNeedsTheSessionsTokenAndAPageOfTheConsole() {
        logIn("admin", PASSWORD);
        assertThat(get("/proposals/1/approve").statusCode()).isEqualTo(404);
        assertThat(post("/proposals/1/approve", "").statusCode()).isEqualTo(503);
        assertThat(post("/proposals/1/approve", "", "Sec-Fetch-Site", "same-site")
                        .statusCode())
                .isEqualTo(403);
        token = "0";
        assertThat(actionPaths().map(path -> post(path, "").body())).allMatch(page -> page.contains("out of date"));
        assertThat(post("/login", "&user=admin&password=" + PASSWORD).statusCode())
                .isEqualTo(403);
    }

    @Test
    void proposingWithNothingTickedDoesNotMeanEverything() {
        logIn("operator", PASSWORD);
        assertThat(location(post("/review/propose", "&decision=RELEASE&reason=x")))
                .isEqualTo("/console/review");
        assertThat(get("/search").body()).contains("Tick at least one row");
    }

    @Test
    void failedLoginsLockANameHoweverItIsSpeltForLongerEachTime() {
        for (String name : List.of("admin", "Admin", "ADMIN", "ad+min", "admin")) {
            assertThat(logIn(name, "wrong").statusCode()).isEqualTo(403);
        }
        assertThat(logIn("admin", PASSWORD).body()).contains("Try again in 30 seconds");
        now = now.plusSeconds(30);
        logIn("admin", "wrong");
        assertThat(logIn("admin", PASSWORD).body()).contains("Try again in 60 seconds");
        assertThat(logIn("viewer", PASSWORD).statusCode()).isEqualTo(303);
        now = now.plusSeconds(60);
        assertThat(logIn("admin", PASSWORD).statusCode()).isEqualTo(303);
    }

    @Test
    void aSessionEndsWhenIdleEvenIfItsPageRefreshesWhenOldAndAtLogout() {
        logIn("viewer", PASSWORD);
        now = now.plus(Sessions.IDLE_LIMIT).minusSeconds(1);
        assertThat(get("/search", "X-Refresh", "1").statusCode()).isEqualTo(200);
        now = now.plusSeconds(1);
        assertThat(location(get("/search"))).contains("login", "expired");

        logIn("viewer", PASSWORD);
        Instant start = now;
        while (get("/search").statusCode() == 200) {
            now = now.plus(Duration.ofMinutes(10));
        }
        assertThat(now).isEqualTo(start.plus(Sessions.AGE_LIMIT));

        String cookie =
                logIn("viewer", PASSWORD).headers().firstValue("Set-Cookie").orElseThrow();
        assertThat(cookie).contains("HttpOnly", "SameSite=Strict");
        post("/logout", "");
        cookies.getCookieStore().removeAll();
        assertThat(location(get("/search", "Cookie", cookie.substring(0, cookie.indexOf(';')))))
                .contains("login");
    }

    @Test
    void badInputGetsAPageAndStaysText() {
        HttpResponse<String> page = logIn("%22%3E%3Cb%3E", "wrong");
        assertThat(page.body()).contains("&quot;&gt;&lt;b&gt;").doesNotContain("<b>");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'none'")
                .doesNotContain("unsafe");
        assertThat(logIn("x".repeat(5000), "wrong").statusCode()).isEqualTo(400);
        assertThat(get("/login?next=%ff").statusCode()).isEqualTo(400);
        assertThat(Stream.of("//example.test/console/", "/console/../x", "/console/a\r\nb")
                        .map(Links::ownOrHome))
                .containsOnly("/console/");
        assertThat(Links.ownOrHome("/console/search?q=a+%26b")).endsWith("q=a+%26b");
    }

    private Stream<String> actionPaths() {
        return new Routes(NONE, () -> now)
                .all().stream()
                        .filter(Routes.Route::post)
                        .map(route -> route.path().replace('*', '1'));
    }

    private HttpResponse<String> logIn(String user, String password) {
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

    private static String location(HttpResponse<String> answer) {
        return answer.headers().firstValue("Location").orElse("");
    }

    private HttpResponse<String> get(String path, String... headers) {
        return send(path, HttpRequest.newBuilder(), headers);
    }

    private HttpResponse<String> post(String path, String fields, String... headers) {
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
