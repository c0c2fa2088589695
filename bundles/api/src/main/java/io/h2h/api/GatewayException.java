package io.h2h.api;

import org.jspecify.annotations.Nullable;

/**
 * A failure with a name. During intake, one that is not {@linkplain ErrorCode#retryable() retryable} rejects the whole
 * file. A retryable one, like any other exception, makes the file wait and try again. It is unchecked so that it can
 * travel from a stream, through a parser, to the host.
 */
public final class GatewayException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;
    private final String detail;

    public GatewayException(ErrorCode code, String detail) {
        this(code, detail, null);
    }

    public GatewayException(Problem problem) {
        this(problem.code(), problem.detail(), null);
    }

    public GatewayException(ErrorCode code, String detail, @Nullable Throwable cause) {
        super(code + ": " + Accounts.maskAll(detail), cause);
        this.code = code;
        this.detail = detail;
    }

    public Problem problem() {
        return new Problem(code, detail);
    }
}
