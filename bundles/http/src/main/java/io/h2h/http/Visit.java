package io.h2h.http;

import io.h2h.host.config.ChannelConfig;
import io.h2h.host.http.Body;
import io.h2h.host.http.Caller;
import io.h2h.host.http.HttpRefusal;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** One admitted request, which holds a place in its channel's allowance until it is closed. */
final class Visit implements Caller, Closeable {
    private final Request request;
    private final String correlationId;
    private final Doorkeeper doorkeeper;
    private final Path spoolDirectory;
    private final Credentials credentials;
    private final Doorkeeper.Door door;
    private volatile @Nullable Spool spool;

    /** Throws the refusal, if there is one, with the body unread. */
    Visit(Request request, String correlationId, Doorkeeper doorkeeper, Path spoolDirectory) {
        this.request = request;
        this.correlationId = correlationId;
        this.doorkeeper = doorkeeper;
        this.spoolDirectory = spoolDirectory;
        credentials = Credentials.of(request);
        door = doorkeeper.admit(credentials);
        Spool.requireWithin(request.getLength(), door.rules().maxFileBytes());
        door.allowance().enter(door.rules(), System.nanoTime());
    }

    @Override
    public ChannelConfig channel() {
        return door.channel();
    }

    @Override
    public String correlationId() {
        return correlationId;
    }

    @Override
    public boolean stillAdmitted() {
        return doorkeeper.stillAdmits(credentials, door.channel());
    }

    @Override
    public CompletableFuture<Body> body(long maxBytes) {
        if (spool != null) {
            throw new IllegalStateException("The body has been asked for already");
        }
        Spool filling =
                new Spool(request, Math.min(maxBytes, door.rules().maxFileBytes()), spoolDirectory, door.allowance());
        spool = filling;
        return filling.fill().thenApply(body -> {
            // A slow upload must not outlast a revocation.
            if (!stillAdmitted()) {
                throw new HttpRefusal(
                        HttpStatus.UNAUTHORIZED_401,
                        "Your access was withdrawn while the body arrived. Nothing was stored.");
            }
            return body;
        });
    }

    @Override
    public Executor queries() {
        return door.lanes().queries();
    }

    @Override
    public Executor transfers() {
        return door.lanes().transfers();
    }

    @Override
    public void close() throws IOException {
        door.allowance().leave();
        Spool used = spool;
        if (used != null) {
            used.close();
        }
    }
}
