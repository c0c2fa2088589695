package io.h2h.mapping.worker;

/** Why a spec cannot go on. It is an {@link Error} because JOLT swallows exceptions and leaves the field as it was. */
public final class Refusal extends Error {
    private static final long serialVersionUID = 1L;

    public Refusal(String cause) {
        super(cause, null, false, false);
    }
}
