package io.h2h.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With no services behind the console, a request that gets past the guards is answered 503. */
class GuardsTest extends ServedConsole {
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
        for (Routes.Route route : new Routes(services, () -> now).all()) {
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
        return new Routes(services, () -> now)
                .all().stream()
                        .filter(Routes.Route::post)
                        .map(route -> route.path().replace('*', '1'));
    }
}
