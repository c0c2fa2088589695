package io.h2h.web;

import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Slows down guessing. An attempt counts as failed from its start, so that attempts at the same time gain nothing. */
final class Lockout {

    private static final Duration FIRST_WAIT = Duration.ofSeconds(30);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);
    private static final Duration MEMORY = Duration.ofHours(1);
    private static final int MAX_DOUBLINGS = 10;
    private static final int MAX_KEYS = 20_000;

    private record Failures(int count, Instant last) {}

    private final Map<String, Failures> failures = CacheBuilder.newBuilder()
            .maximumSize(MAX_KEYS)
            .<String, Failures>build()
            .asMap();
    private final int freeAttempts;
    private final InstantSource clock;

    Lockout(int freeAttempts, InstantSource clock) {
        this.freeAttempts = freeAttempts;
        this.clock = clock;
    }

    /** Counts an attempt, or says how long it is until one is allowed. */
    synchronized Optional<Duration> attempt(String key) {
        Instant now = clock.instant();
        Failures before = failures.get(key);
        if (before == null || now.isAfter(before.last().plus(MEMORY))) {
            before = new Failures(0, now);
        }
        if (before.count() >= freeAttempts) {
            Duration wait = FIRST_WAIT.multipliedBy(1L << Math.min(before.count() - freeAttempts, MAX_DOUBLINGS));
            Instant until = before.last().plus(Collections.min(List.of(wait, LONGEST_WAIT)));
            if (now.isBefore(until)) {
                return Optional.of(Duration.between(now, until));
            }
        }
        failures.put(key, new Failures(before.count() + 1, now));
        return Optional.empty();
    }

    /** Takes one attempt back. */
    synchronized void excuse(String key) {
        failures.computeIfPresent(
                key,
                (same, before) -> new Failures(Math.max(0, Math.min(before.count(), freeAttempts) - 1), before.last()));
    }

    synchronized void forget(String key) {
        failures.remove(key);
    }
}
