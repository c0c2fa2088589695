package io.h2h.core.step;

/** The node is shutting down, so the work was let go at a safe point. */
public final class Stopping extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Stopping() {
        super("The node is stopping");
    }

    public static void check(Host host) {
        if (host.stopping().getAsBoolean()) {
            throw new Stopping();
        }
    }
}
