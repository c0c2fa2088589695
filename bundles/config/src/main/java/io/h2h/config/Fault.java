package io.h2h.config;

/** One thing that is wrong with a document. */
final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int line;

    Fault(int line, String cause) {
        super("Line " + line + ": " + cause + (cause.endsWith(".") ? "" : "."), null, false, false);
        this.line = line;
    }

    int line() {
        return line;
    }
}
