package io.h2h.web;

import io.h2h.host.operator.FourEyes;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Who is logged in on this node. */
final class Sessions {

    static final Duration IDLE_LIMIT = Duration.ofMinutes(15);
    static final Duration AGE_LIMIT = Duration.ofHours(8);
    static final int MAX_PER_USER = 10;

    private static final int TOKEN_BYTES = 32;

    /** Shown once, on the next page. */
    record Notice(String text, boolean bad) {}

    /** One login. */
    static final class Session {
        final String id;
        final String formToken;
        final User user;
        final AtomicReference<@Nullable Notice> notice = new AtomicReference<>();
        private final Instant startedAt;
        private Instant usedAt;

        private Session(String id, String formToken, User user, Instant now) {
            this.id = id;
            this.formToken = formToken;
            this.user = user;
            startedAt = now;
            usedAt = now;
        }
    }

    private final SecureRandom random = new SecureRandom();
    private final Map<String, Session> open = new LinkedHashMap<>();
    private final InstantSource clock;

    Sessions(InstantSource clock) {
        this.clock = clock;
    }

    /** Ends the user's oldest session if there are too many. */
    synchronized Session start(User user) {
        open.values().removeIf(this::isOver);
        List<Session> own = open.values().stream()
                .filter(other -> FourEyes.samePerson(other.user.name(), user.name()))
                .toList();
        if (own.size() >= MAX_PER_USER) {
            end(own.get(0));
        }
        Session session = new Session(newToken(), newToken(), user, clock.instant());
        open.put(session.id, session);
        return session;
    }

    /** A page that refreshes itself is no sign of a person, and must not keep the session alive. */
    synchronized Optional<Session> resume(String id, boolean byPerson) {
        Session session = open.get(id);
        if (session == null || isOver(session)) {
            open.remove(id);
            return Optional.empty();
        }
        if (byPerson) {
            session.usedAt = clock.instant();
        }
        return Optional.of(session);
    }

    synchronized void end(Session session) {
        open.remove(session.id);
    }

    String newToken() {
        byte[] bytes = new byte[TOKEN_BYTES];
        random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    private boolean isOver(Session session) {
        Instant now = clock.instant();
        return !now.isBefore(session.usedAt.plus(IDLE_LIMIT)) || !now.isBefore(session.startedAt.plus(AGE_LIMIT));
    }
}
