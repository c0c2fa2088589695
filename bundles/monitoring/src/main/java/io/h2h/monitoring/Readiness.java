package io.h2h.monitoring;

import io.h2h.host.channel.Reception;
import io.h2h.store.Database;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * Whether this node can take a partner's file now. Core banking, brokers and pauses do not count: files wait for those
 * safely, and they are the same for every node, so the balancer would be left with none.
 */
final class Readiness {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Services services;
    private final Reading<Boolean> writable;

    Readiness(Services services, Executor threads) {
        this.services = services;
        this.writable = new Reading<>(
                "database",
                Duration.ofSeconds(1),
                threads,
                () -> services.require(Database.class)
                        .apart(tx -> tx.first(
                                "SHOW transaction_read_only",
                                row -> row.getString(1).equals("off")))
                        .orElseThrow());
    }

    /** Empty when it is ready. */
    Optional<String> obstacle() {
        if (!services.isBooted()) {
            return Optional.of("The node is starting or stopping.");
        }
        if (services.find(Reception.class).isEmpty()) {
            return Optional.of("The gateway's core is not running.");
        }
        Optional<Boolean> answer = Reading.await(writable.start(), System.nanoTime() + PATIENCE.toNanos());
        if (answer.isEmpty()) {
            return Optional.of("The database does not answer.");
        }
        return answer.get() ? Optional.empty() : Optional.of("The database is read-only.");
    }
}
