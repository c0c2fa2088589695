package io.h2h.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.config.Secrets;
import io.h2h.host.container.ComponentSettings;
import io.h2h.host.http.HttpPaths;
import io.h2h.host.http.HttpRefusal;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Serves /metrics and /health. It has no thread, and loads no library, until one of them is asked for. */
@Component(
        configurationPid = "io.h2h.monitoring",
        service = Request.Handler.class,
        property = {
            HttpPaths.PATH + "=/metrics",
            HttpPaths.PATH + "=/health",
            HttpPaths.ACCESS + "=" + HttpPaths.OPERATORS
        })
public final class MonitoringPages implements Request.Handler {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final String TOKEN = "token";

    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("h2h-monitoring-%d")
            .setDaemon(true)
            .build());
    private final Settings settings;
    private final Container container;
    private final Readiness readiness;
    private final Supplier<Scrape> scrape;

    @Activate
    public MonitoringPages(BundleContext context, Map<String, Object> properties) {
        settings = ComponentSettings.of(properties);
        container = new Container(context);
        readiness = new Readiness(container, threads);
        Path dataFolder = Path.of(context.getProperty("karaf.data"));
        scrape = Suppliers.memoize(() -> new Scrape(container, readiness, threads, dataFolder, PATIENCE));
    }

    @Deactivate
    void close() {
        threads.shutdownNow();
        container.close();
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        if (!HttpMethod.GET.is(request.getMethod()) && !HttpMethod.HEAD.is(request.getMethod())) {
            response.getHeaders().put(HttpHeader.ALLOW, "GET, HEAD");
            throw new HttpRefusal(HttpStatus.METHOD_NOT_ALLOWED_405, "Use GET.");
        }
        switch (Request.getPathInContext(request)) {
            case "/health/live" -> health(Optional.empty(), response, callback);
            case "/health/ready" -> health(readiness.obstacle(), response, callback);
            case "/metrics" -> {
                admit(request);
                send(
                        PrometheusTextFormatWriter.CONTENT_TYPE,
                        scrape.get().text(certificateEnd(request)),
                        response,
                        callback);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** A bad setting closes the metrics, and never the health checks: a balancer would drop the node. */
    private void admit(Request request) {
        String token;
        try {
            settings.allowOnly(TOKEN);
            if (!settings.has(TOKEN)) {
                return;
            }
            token = Secrets.text(Secrets.reference(settings, TOKEN));
        } catch (InvalidSetting e) {
            throw new HttpRefusal(
                    HttpStatus.SERVICE_UNAVAILABLE_503, "Mend etc/io.h2h.monitoring.cfg: " + e.getMessage());
        }
        String given = Objects.requireNonNullElse(request.getHeaders().get(HttpHeader.AUTHORIZATION), "");
        if (!MessageDigest.isEqual(given.getBytes(UTF_8), ("Bearer " + token).getBytes(UTF_8))) {
            throw new HttpRefusal(HttpStatus.UNAUTHORIZED_401, "The bearer token is missing or wrong.");
        }
    }

    private static void health(Optional<String> obstacle, Response response, Callback callback) {
        response.setStatus(obstacle.isEmpty() ? HttpStatus.OK_200 : HttpStatus.SERVICE_UNAVAILABLE_503);
        String json = obstacle.map(reason -> "{\"status\": \"DOWN\", \"reason\": \"" + reason + "\"}\n")
                .orElse("{\"status\": \"UP\"}\n");
        send("application/json", json.getBytes(UTF_8), response, callback);
    }

    private static void send(String type, byte[] body, Response response, Callback callback) {
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, type);
        response.write(true, ByteBuffer.wrap(body), callback);
    }

    /** From the connection, since a renewed key store is not served until the listener restarts. */
    private static @Nullable Instant certificateEnd(Request request) {
        EndPoint.SslSessionData tls =
                request.getConnectionMetaData().getConnection().getEndPoint().getSslSessionData();
        Certificate[] chain = tls == null ? null : tls.sslSession().getLocalCertificates();
        return chain != null && chain[0] instanceof X509Certificate own
                ? own.getNotAfter().toInstant()
                : null;
    }
}
