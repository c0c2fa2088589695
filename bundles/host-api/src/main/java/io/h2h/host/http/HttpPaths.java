package io.h2h.host.http;

/**
 * Service properties by which a bundle serves a path. The service is Jetty's {@code Request.Handler}. It sees the whole
 * path, and may block only on the operators' side. What it throws, or fails its callback with, is answered as an RFC 9457
 * problem; see {@link HttpRefusal}. When its bundle stops, its requests may finish, and new ones wait for its successor.
 */
public final class HttpPaths {
    /** Such as {@code /api/v1}: that path and all below it. The longest match serves. It may have several values. */
    public static final String PATH = "h2h.http.path";

    /** Who may call: {@link #PARTNERS} if it is left out, {@link #ANYONE} or {@link #OPERATORS}. */
    public static final String ACCESS = "h2h.http.access";

    /** On the partners' port, once the listener has admitted a {@link Caller}. */
    public static final String PARTNERS = "partners";

    /** On the partners' port with no credentials, for fixed descriptions of an API. */
    public static final String ANYONE = "anyone";

    /** On the operators' port. The handler brings its own login and its own limit on bodies. */
    public static final String OPERATORS = "operators";

    private HttpPaths() {}
}
