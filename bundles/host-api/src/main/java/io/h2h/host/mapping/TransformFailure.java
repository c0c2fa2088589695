package io.h2h.host.mapping;

/** A spec does not compile, or failed or reached a limit on an input. Trying again would end the same way. */
public final class TransformFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int index;

    /** The cause may hold a partner's values, so mask it before it is logged. */
    public TransformFailure(int index, String cause) {
        super(cause, null, false, false);
        this.index = index;
    }

    /** Of the input, from 0. */
    public int index() {
        return index;
    }
}
