package io.h2h.core.registry;

/** A step or extension is not installed, so the file must wait for it. */
public final class Missing extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String what;

    Missing(Kind kind, String name, boolean partnersOwn) {
        super(
                partnersOwn
                        ? "The partner's own " + kind.describe(name) + " is not in service, and has not been retired."
                        : "The " + kind.describe(name) + " is not installed.");
        this.what = kind.describe(name);
    }

    /** As {@link Kind#describe} gives it. */
    public String what() {
        return what;
    }
}
