package io.h2h.core.step;

import io.h2h.store.work.Wait;

/** Something outside the file is in the way, such as a pause or an open circuit. It is no failure of the file's. */
public final class Postponed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("serial") // It never leaves the process.
    private final Wait rest;

    public Postponed(Wait rest) {
        super("The work must wait");
        this.rest = rest;
    }

    public Wait rest() {
        return rest;
    }
}
