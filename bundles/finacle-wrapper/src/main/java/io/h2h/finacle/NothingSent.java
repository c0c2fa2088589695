package io.h2h.finacle;

/** A call failed before the first byte of its request was written. No other failure is safe to repeat. */
final class NothingSent extends Exception {
    private static final long serialVersionUID = 1L;

    NothingSent(String why) {
        super(why);
    }
}
