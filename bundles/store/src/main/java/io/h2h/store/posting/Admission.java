package io.h2h.store.posting;

import io.h2h.store.work.Wait;

/** The answer to a {@link Demand}. */
public sealed interface Admission {
    /** It may have this many postings in flight; none while others hold them all. */
    record Lanes(int count) implements Admission {}

    /**
     * The circuit is open, and this claim alone may find out whether the core is back.
     *
     * @param failures attempts that have failed since the circuit opened
     * @param afterDoubts whether a posting has ended in doubt since then, so that the next one may too
     */
    record Probe(int failures, boolean afterDoubts) implements Admission {}

    /** It must let go and wait. */
    record Refused(Wait rest) implements Admission {}
}
