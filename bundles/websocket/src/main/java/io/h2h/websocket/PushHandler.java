package io.h2h.websocket;

import com.google.common.base.Strings;
import io.h2h.api.Extension;
import io.h2h.api.Problem;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.container.ContextLoader;
import io.h2h.host.http.Caller;
import io.h2h.host.http.HttpPaths;
import io.h2h.host.http.HttpRefusal;
import io.h2h.store.Database;
import java.time.Duration;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.Configuration;
import org.eclipse.jetty.websocket.core.WebSocketComponents;
import org.eclipse.jetty.websocket.core.server.Handshaker;
import org.eclipse.jetty.websocket.core.server.WebSocketNegotiator;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Upgrades a partner's request to a WebSocket. It is also the endpoint {@code ws-dynamic:push}. */
@Component(
        immediate = true,
        service = {Request.Handler.class, Processor.class},
        property = {HttpPaths.PATH + "=" + PushHandler.PATH, Extension.ENDPOINT + "=ws-dynamic:push"})
public final class PushHandler implements Request.Handler, Processor {
    static final String PATH = "/api/v1/events";

    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(90);
    private static final int OUTPUT_BUFFER_BYTES = 16 << 10;

    private final Listeners listeners;
    private @Nullable WebSocketComponents components;

    @Activate
    public PushHandler(@Reference Database database) {
        this(database, PATIENCE);
    }

    PushHandler(Database database, Duration patience) {
        listeners = new Listeners(database, patience);
    }

    @Deactivate
    synchronized void stop() throws Exception {
        listeners.close();
        if (components != null) {
            components.stop();
        }
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        if (!Request.getPathInContext(request).equals(PATH)) {
            return false;
        }
        refuseOtherSites(request);
        Caller caller = (Caller) request.getAttribute(Caller.ATTRIBUTE);
        EventId after = resumedFrom(request);
        Configuration.ConfigurationCustomizer limits = new Configuration.ConfigurationCustomizer();
        limits.setIdleTimeout(IDLE_LIMIT);
        limits.setOutputBufferSize(OUTPUT_BUFFER_BYTES);
        WebSocketNegotiator negotiator = WebSocketNegotiator.from(
                (upgrade, answer, done) -> {
                    // Compression would cost each socket its own native buffers.
                    answer.setExtensions(List.of());
                    return new Socket(socket -> listeners.add(caller, socket, after));
                },
                (socket, upgrade, answer) -> (Socket) socket);
        if (!Handshaker.newInstance().upgradeRequest(negotiator, request, response, callback, components(), limits)) {
            response.getHeaders().put(HttpHeader.UPGRADE, "websocket");
            throw new HttpRefusal(HttpStatus.UPGRADE_REQUIRED_426, "Connect with a WebSocket client.");
        }
        return true;
    }

    /** Pushes what is new at once. The body, a channel, becomes the number of its partner's sockets on this node. */
    @Override
    public void process(Exchange exchange) {
        if (!(exchange.getIn().getBody() instanceof ChannelConfig channel)) {
            throw new IllegalArgumentException("ws-dynamic:push needs a ChannelConfig as the body");
        }
        listeners.lookForNews();
        exchange.getIn().setBody(listeners.count(channel.partnerId()));
    }

    private synchronized WebSocketComponents components() throws Exception {
        if (components == null) {
            // Jetty looks for its extensions through the context class loader.
            components = ContextLoader.of(PushHandler.class, () -> {
                WebSocketComponents made = new WebSocketComponents();
                made.start();
                return made;
            });
        }
        return components;
    }

    /** A browser would present a client certificate on behalf of any page. */
    private static void refuseOtherSites(Request request) {
        String origin = request.getHeaders().get(HttpHeader.ORIGIN);
        if (origin != null
                && !origin.replaceFirst("^[a-z]+://", "")
                        .replaceFirst(":\\d+$", "")
                        .equalsIgnoreCase(request.getHttpURI().getHost())) {
            throw new HttpRefusal(HttpStatus.FORBIDDEN_403, "Pages of other sites may not connect; send no Origin.");
        }
    }

    private static @Nullable EventId resumedFrom(Request request) {
        String asked = Request.extractQueryParameters(request).getValue("after");
        String text = Strings.nullToEmpty(
                        asked != null ? asked : request.getHeaders().get("Last-Event-ID"))
                .strip();
        return text.isEmpty()
                ? null
                : EventId.parse(text)
                        .orElseThrow(() -> new HttpRefusal(
                                HttpStatus.BAD_REQUEST_400, Problem.quote(text) + " is not the id of an event."));
    }
}
