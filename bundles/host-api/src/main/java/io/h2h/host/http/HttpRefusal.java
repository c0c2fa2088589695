package io.h2h.host.http;

/** Ends a request with a status and a sentence for the caller. A {@code GatewayException} gets its status from its code. */
public final class HttpRefusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;

    public HttpRefusal(int status, String detail) {
        super(detail, null, false, false);
        this.status = status;
    }

    public int status() {
        return status;
    }
}
