package io.h2h.store.work;

/** Another worker has taken the file over, so this one must stop. */
public final class ClaimLost extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ClaimLost() {
        super("Another worker has taken the file over");
    }
}
