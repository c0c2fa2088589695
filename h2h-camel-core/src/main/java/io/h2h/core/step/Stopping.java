package io.h2h.core.step;

import io.h2h.core.registry.Pins;

/** The node or a bundle is stopping, so the work was let go at a safe point. */
public final class Stopping extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Stopping() {
        super("The work was let go");
    }

    public static void check(Host host) {
        if (host.stopping().getAsBoolean()) {
            throw new Stopping();
        }
    }

    /** For work that can be resumed where it is, which also lets go for a bundle that is waiting to stop. */
    public static void check(Host host, Pins pins) {
        if (pins.anyLeaving()) {
            throw new Stopping();
        }
        check(host);
    }
}
