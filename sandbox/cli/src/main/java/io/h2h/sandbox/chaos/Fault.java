package io.h2h.sandbox.chaos;

import java.util.Locale;
import java.util.Random;

/** The kinds of fault. A run with few faults has the first of them; dear ones are rare. */
public enum Fault {
    CORE_DROPS_AFTER_POSTING(Target.CORE, 16, 500, 1500),
    NODE_KILLED(Target.NODE, 8, 0, 3000),
    NODE_FROZEN_PAST_LEASE(Target.NODE, 8, 12_000, 16_000),
    NODE_FROZEN_BRIEFLY(Target.NODE, 34, 300, 4000),
    NODE_RESTARTED(Target.NODE, 4, 0, 1000),
    POSTGRES_CRASHED(Target.POSTGRES, 6, 0, 2000),
    POSTGRES_RESTARTED(Target.POSTGRES, 6, 0, 2000),
    CORE_DROPS_BEFORE_POSTING(Target.CORE, 16, 500, 1500),
    CORE_ANSWERS_503(Target.CORE, 4, 500, 2000),
    CORE_ANSWERS_9999(Target.CORE, 12, 300, 1200),
    CORE_DOWN(Target.CORE, 4, 0, 2000),
    CORE_SLOW(Target.CORE, 30, 500, 2000),
    SFTP_RESTART(Target.SFTP, 40, 200, 3000),
    KAFKA_RESTART(Target.KAFKA, 4, 0, 5000),
    BUNDLE_SWAP(Target.NODE, 8, 200, 1500);

    /** What a fault strikes. Each has one fault at a time, and the two nodes count apart. */
    enum Target {
        NODE,
        POSTGRES,
        CORE,
        SFTP,
        KAFKA
    }

    private final Target target;
    private final int share;
    private final int shortestMs;
    private final int longestMs;

    Fault(Target target, int share, int shortestMs, int longestMs) {
        this.target = target;
        this.share = share;
        this.shortestMs = shortestMs;
        this.longestMs = longestMs;
    }

    Target target() {
        return target;
    }

    /** How many of 200 faults are of this kind. */
    int share() {
        return share;
    }

    /** How long it lasts until the mending begins. */
    int drawLengthMs(Random random) {
        return random.nextInt(shortestMs, longestMs);
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
