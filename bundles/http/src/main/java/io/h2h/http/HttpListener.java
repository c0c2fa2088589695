package io.h2h.http;

import com.google.common.util.concurrent.MoreExecutors;
import io.h2h.api.ErrorCode;
import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.http.HttpPaths;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.eclipse.jetty.http.HttpField;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves HTTP for as long as this node has a configuration for it. It is also the endpoint {@code http-dynamic:serve}. */
@Component(
        configurationPid = "io.h2h.http",
        configurationPolicy = ConfigurationPolicy.REQUIRE,
        immediate = true,
        property = Extension.ENDPOINT + "=http-dynamic:serve",
        service = Processor.class)
public final class HttpListener implements Processor, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HttpListener.class);
    private static final Duration WARM_UP = Duration.ofSeconds(10);

    private final StoredTokens tokens;
    private final Doorkeeper doorkeeper;
    private final List<PortServer> servers = new ArrayList<>();
    private final ScheduledExecutorService chores =
            Executors.newSingleThreadScheduledExecutor(Lanes.threads("h2h-http-tokens"));
    private @Nullable String partnersUrl;
    private boolean tokensAreStale;

    @Activate
    public HttpListener(
            @Reference ConfigResolver config,
            @Reference StoredTokens tokens,
            @Reference Routes routes,
            Map<String, Object> properties)
            throws IOException, GeneralSecurityException {
        this(
                config,
                tokens,
                routes,
                ListenerSettings.of(properties),
                Instant.now().plus(WARM_UP));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The chore logs its own failures.
    HttpListener(ConfigResolver config, StoredTokens tokens, Routes routes, ListenerSettings settings, Instant warmAt)
            throws IOException, GeneralSecurityException {
        this.tokens = tokens;
        doorkeeper = new Doorkeeper(config, tokens);
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        // Jetty's threads inherit it, and Jetty looks up its own services through it.
        thread.setContextClassLoader(HttpField.class.getClassLoader());
        try {
            for (Map.Entry<InetSocketAddress, Set<String>> port :
                    accessesByPort(settings).entrySet()) {
                PortServer server = new PortServer(
                        port.getKey(),
                        settings,
                        new Front(routes, port.getValue(), doorkeeper, settings.spoolDirectory(), warmAt));
                servers.add(server);
                partnersUrl = port.getKey().equals(settings.partners()) ? server.url() : partnersUrl;
                LOG.info("Serving {} on {}", port.getValue(), server.url());
            }
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            close();
            throw e;
        } finally {
            thread.setContextClassLoader(before);
        }
        chores.scheduleWithFixedDelay(this::refreshTokens, 0, 1, TimeUnit.SECONDS);
    }

    /** Serves the channel in the body with its newest tokens now, and replaces it by the URL at which that happens. */
    @Override
    public void process(Exchange exchange) {
        if (!(exchange.getIn().getBody() instanceof ChannelConfig channel)) {
            throw new IllegalArgumentException("http-dynamic:serve needs a ChannelConfig as the body");
        }
        if (partnersUrl == null || !doorkeeper.serves(channel)) {
            throw new GatewayException(
                    ErrorCode.SYS_003,
                    "This node does not serve channel " + channel.name() + " of " + channel.partnerId()
                            + " over HTTP.");
        }
        tokens.refresh();
        exchange.getIn().setBody(partnersUrl);
    }

    @Deactivate
    @Override
    public void close() {
        servers.forEach(PortServer::close);
        doorkeeper.close();
        MoreExecutors.shutdownAndAwaitTermination(chores, Duration.ofSeconds(10));
    }

    private static Map<InetSocketAddress, Set<String>> accessesByPort(ListenerSettings settings) {
        Map<InetSocketAddress, Set<String>> ports = new LinkedHashMap<>();
        if (settings.partners() != null) {
            ports.put(settings.partners(), new TreeSet<>(Set.of(HttpPaths.PARTNERS, HttpPaths.ANYONE)));
        }
        if (settings.operators() != null) {
            ports.computeIfAbsent(settings.operators(), unused -> new TreeSet<>())
                    .add(HttpPaths.OPERATORS);
        }
        return ports;
    }

    private void refreshTokens() {
        try {
            tokens.refresh();
            tokensAreStale = false;
        } catch (RuntimeException e) {
            if (!tokensAreStale) {
                LOG.warn("The tokens cannot be read, so the last ones stay in force: {}", e.getMessage());
            }
            tokensAreStale = true;
        }
    }
}
