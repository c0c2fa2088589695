package io.h2h.http;

import io.h2h.api.Headers;
import io.h2h.host.http.Caller;
import io.h2h.host.http.HttpPaths;
import io.h2h.host.http.HttpRefusal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes each request of one port to its handler, past the doorkeeper, and answers whatever fails on the way. */
final class Front extends Handler.Abstract {
    private static final Logger LOG = LoggerFactory.getLogger(Front.class);
    private static final Duration RETRY_PERIOD = Duration.ofMillis(50);

    private final Routes routes;
    private final Set<String> accesses;
    private final Doorkeeper doorkeeper;
    private final Path spoolDirectory;
    private final Instant warmAt;
    private final Underway underway = new Underway();

    /** Until it is warm, a request for an unknown path waits: the bundle that serves it may still be starting. */
    Front(Routes routes, Set<String> accesses, Doorkeeper doorkeeper, Path spoolDirectory, Instant warmAt) {
        this.routes = routes;
        this.accesses = accesses;
        this.doorkeeper = doorkeeper;
        this.spoolDirectory = spoolDirectory;
        this.warmAt = warmAt;
    }

    Underway underway() {
        return underway;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        underway.enter();
        // Only a silent client times out, not work that takes long.
        request.addIdleTimeoutListener(timeout -> false);
        new Call(request, response, callback).dispatch();
        return true;
    }

    private final class Call implements Callback {
        private final Request request;
        private final Response response;
        private final Callback callback;
        private final String correlationId;
        private final AtomicBoolean ended = new AtomicBoolean();
        private volatile @Nullable Visit visit;
        private volatile @Nullable Underway atHandler;
        private boolean waited;

        Call(Request request, Response response, Callback callback) {
            this.request = request;
            this.response = response;
            this.callback = callback;
            correlationId = CleanRequest.correlationIdOf(request);
            response.getHeaders()
                    .put(Headers.CORRELATION_ID, correlationId)
                    .put(HttpHeader.CACHE_CONTROL, "no-store")
                    .put("X-Content-Type-Options", "nosniff");
        }

        void dispatch() {
            try {
                if (underway.isDraining()) {
                    response.getHeaders().put(HttpHeader.CONNECTION, "close");
                }
                if (!tryHandler()) {
                    waited = true;
                    request.getComponents()
                            .getScheduler()
                            .schedule(
                                    () -> request.getComponents().getExecutor().execute(this::dispatch), RETRY_PERIOD);
                }
            } catch (Exception | LinkageError e) {
                failed(e);
            }
        }

        @Override
        public void succeeded() {
            if (ended.compareAndSet(false, true)) {
                release();
                callback.succeeded();
                underway.leave();
            }
        }

        @Override
        public void failed(Throwable failure) {
            if (ended.compareAndSet(false, true)) {
                release();
                Problems.answer(response, Callback.from(callback, underway::leave), failure);
            }
        }

        @Override
        public InvocationType getInvocationType() {
            return callback.getInvocationType();
        }

        private boolean tryHandler() throws Exception {
            Routes.Route route = routes.find(Request.getPathInContext(request), accesses);
            if (route == null) {
                if (Instant.now().isBefore(warmAt)) {
                    return false;
                }
                throw waited
                        ? new HttpRefusal(HttpStatus.SERVICE_UNAVAILABLE_503, "Nothing serves this path now.")
                        : notFound();
            }
            if (visit == null && route.access().equals(HttpPaths.PARTNERS)) {
                visit = new Visit(request, correlationId, doorkeeper, spoolDirectory);
                request.setAttribute(Caller.ATTRIBUTE, visit);
            }
            Request.Handler handler = route.handler();
            if (handler == null) {
                return false;
            }
            route.underway().enter();
            // Asked after entering, so that either the drain sees this request or this request sees the drain.
            if (route.underway().isDraining()) {
                route.underway().leave();
                return false;
            }
            atHandler = route.underway();
            if (!handler.handle(
                    new CleanRequest(request, correlationId, route.access().equals(HttpPaths.OPERATORS)),
                    response,
                    this)) {
                throw notFound();
            }
            return true;
        }

        private void release() {
            Underway entered = atHandler;
            if (entered != null) {
                entered.leave();
            }
            Visit admitted = visit;
            try {
                if (admitted != null) {
                    admitted.close();
                }
            } catch (IOException e) {
                LOG.warn("The spool of request {} did not close", correlationId, e);
            }
        }
    }

    private static HttpRefusal notFound() {
        return new HttpRefusal(HttpStatus.NOT_FOUND_404, "There is nothing at this path.");
    }
}
