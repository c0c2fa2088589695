package io.h2h.security;

import io.h2h.host.background.Chore;
import io.h2h.host.config.KeyRegister;
import io.h2h.host.operator.Keys;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Announces that a key will expire, or has: once for each threshold, by whichever node sees it first. */
@Component(
        immediate = true,
        service = {})
public final class ExpiryWatch {
    private static final Logger LOG = LoggerFactory.getLogger(ExpiryWatch.class);
    private static final List<Integer> THRESHOLD_DAYS = List.of(0, 1, 7, 14, 30);
    /** Reading every key is not for a node that is still starting. */
    private static final Duration FIRST_LOOK = Duration.ofSeconds(30);

    private static final Duration PERIOD = Duration.ofHours(1);

    private final Keys keys;
    private final KeyRegister register;
    private final Chore looking;

    @Activate
    public ExpiryWatch(@Reference Keys keys, @Reference KeyRegister register) {
        this.keys = keys;
        this.register = register;
        looking =
                new Chore("h2h-key-expiry", "Checking the keys' expiry", FIRST_LOOK, PERIOD, () -> look(Instant.now()));
    }

    @Deactivate
    void stop() {
        looking.close();
    }

    void look(Instant now) {
        for (Keys.Key key : keys.list(null)) {
            Instant expiry = key.expiresAt();
            // A key that expired long ago, such as an old subkey, is no news.
            if (expiry != null
                    && key.state() != Keys.State.REVOKED
                    && expiry.isAfter(now.minus(KeyListing.EXPIRING_WITHIN))) {
                THRESHOLD_DAYS.stream()
                        .filter(days -> !now.plus(Duration.ofDays(days)).isBefore(expiry))
                        .findFirst()
                        .ifPresent(days -> announce(key, expiry, days));
            }
        }
    }

    private void announce(Keys.Key key, Instant expiry, int days) {
        String sentence = "The OpenPGP key " + key.fingerprint() + " of "
                + (key.partnerId() == null ? "the bank" : "partner " + key.partnerId())
                + (days == 0 ? " expired at " : " expires at ") + expiry + ". Import its extension or its successor.";
        // Subkeys that end with their primary key share its announcement.
        if (register.announce(key.primary() + " " + expiry + " " + days, sentence)) {
            LOG.warn("{}", sentence);
        }
    }
}
