package io.h2h.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.Partner;
import io.h2h.host.operator.Keys;
import io.h2h.host.operator.PostingControl;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PartnersPageTest extends ServedConsole {
    @BeforeEach
    void configure() {
        Partner acme = new Partner("ACME", "Acme", true, Set.of(), List.of(), List.of(), List.of());
        running.put(
                ConfigResolver.class,
                Reflection.newProxy(ConfigResolver.class, (proxy, method, arguments) -> switch (method.getName()) {
                    case "partners" -> List.of(acme);
                    case "partner" -> Optional.of(acme);
                    default -> Optional.empty();
                }));
        logIn("viewer", PASSWORD);
    }

    @Test
    void aKeyThatHasExpiredDoesNotHideOneThatIsAboutTo() {
        List<Keys.Key> keys = List.of(key(-700, Keys.State.EXPIRED), key(6, Keys.State.EXPIRING));
        running.put(Keys.class, Reflection.newProxy(Keys.class, (proxy, method, arguments) -> keys));

        String partners = get("/partners").body().split("</table>")[0];

        assertThat(partners).contains("in 6 days").doesNotContain("700 days ago");
    }

    @Test
    void aPauseOfAllPostingShowsOnEachPartner() {
        PostingControl.Obstacles paused = new PostingControl.Obstacles(
                List.of(new PostingControl.Pause("", "ann", "Year end", now)), List.of(), null);
        running.put(
                PostingControl.class, Reflection.newProxy(PostingControl.class, (proxy, method, arguments) -> paused));

        assertThat(get("/partners").body()).contains("Paused").doesNotContain("Active");
        assertThat(get("/partners/ACME").body()).contains("All posting was paused by ann", "Year end");
    }

    private Keys.Key key(int daysLeft, Keys.State state) {
        return new Keys.Key("ACME", "AB", "AB", "RSA", "sign", now.plus(Duration.ofDays(daysLeft)), state, "");
    }
}
