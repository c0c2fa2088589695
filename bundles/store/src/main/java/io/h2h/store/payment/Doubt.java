package io.h2h.store.payment;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A payment in doubt, and what is known of its latest request.
 *
 * @param intent tells this request from the payment's earlier and later ones
 * @param batchId of the batch that it was sent in; empty if it went singly
 * @param quietSince when the sender gave the request up or was confirmed dead; null while it may yet send it
 */
public record Doubt(
        PaymentId id,
        StoredPayment stored,
        int intent,
        String provider,
        String batchId,
        String node,
        Instant intentAt,
        String cause,
        @Nullable Instant quietSince) {
    /** A search that would have found any posting made from {@code from} until {@code until}, and found none. */
    public record Absence(Instant from, Instant until) {
        /** A search of all that the core had at that moment. */
        public static Absence asOf(Instant time) {
            return new Absence(Instant.EPOCH, time);
        }
    }

    /** From when the core can no longer post the request. */
    public Optional<Instant> lastChance(Duration longestProcessing) {
        return Optional.ofNullable(quietSince).map(since -> since.plus(longestProcessing));
    }

    /** Why an absence does not prove that the payment was not posted; empty if it does. */
    public Optional<String> objectionTo(Absence absence, Duration longestProcessing) {
        Optional<Instant> lastChance = lastChance(longestProcessing);
        if (lastChance.isEmpty()) {
            return Optional.of("Node " + node + " has not given the request up, and is not confirmed dead.");
        }
        if (absence.until().isBefore(lastChance.get())) {
            return Optional.of("The core may post it until " + lastChance.get() + ", so only later evidence counts.");
        }
        if (absence.from().isAfter(intentAt)) {
            return Optional.of("It was sent at " + intentAt + ", before the evidence begins.");
        }
        return Optional.empty();
    }
}
