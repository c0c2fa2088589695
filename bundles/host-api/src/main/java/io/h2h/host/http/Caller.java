package io.h2h.host.http;

import io.h2h.host.config.ChannelConfig;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.osgi.annotation.versioning.ProviderType;

/** The partner behind one request. Its credentials, address, rate and declared size have been checked. */
@ProviderType
public interface Caller {
    /** The request's attribute that holds it. */
    String ATTRIBUTE = "h2h.caller";

    /** The one type of channel behind every path. */
    String CHANNEL_TYPE = "http";

    ChannelConfig channel();

    /** The caller's if well formed, or else a new one. The response carries it already. */
    String correlationId();

    /** Whether the same credentials would be admitted now. It is cheap; a lasting connection asks every second or so. */
    boolean stillAdmitted();

    /**
     * Reads the whole body, holding no thread while the client is slow. Call it once, after every check that needs no
     * body. It fails with 413 above this limit or the channel's. Dependent actions must not block.
     */
    CompletableFuture<Body> body(long maxBytes);

    /** Where to block on a short query. A partner has a few threads here, and its other tasks queue. */
    Executor queries();

    /** The same for work on a whole file, so that one partner never holds all of the store's connections. */
    Executor transfers();
}
