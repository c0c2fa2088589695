package io.h2h.finacle;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.config.Connections;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Where the core is, and how long to wait for it.
 *
 * @param tls null for plain HTTP
 * @param connectTimeout for all that comes before the request; at most half the call's time, so that no request leaves
 *     with too little time for its reply
 * @param responseTimeout for the whole call
 */
record Endpoint(
        URI url,
        @Nullable SSLSocketFactory tls,
        int maxConnections,
        Duration connectTimeout,
        Duration responseTimeout,
        Duration maxIdle) {
    static final List<String> KEYS =
            List.of("url", "allowPlainHttp", "maxConnections", "connectTimeout", "responseTimeout", "maxIdle");

    private static final int MAX_PORT = 65_535;

    static Endpoint read(Settings settings) {
        URI url = url(settings);
        boolean secure = url.getScheme().equalsIgnoreCase("https");
        boolean plainAllowed = settings.flag("allowPlainHttp", false);
        if (!secure && !plainAllowed && !Connections.isLoopback(url.getHost())) {
            throw new InvalidSetting("url", "must use https unless it is on loopback or allowPlainHttp is true");
        }
        for (String key : Tls.KEYS) {
            if (!secure && settings.has(key)) {
                throw new InvalidSetting(key, "has no effect unless url uses https");
            }
        }
        Duration response = time(settings, "responseTimeout", 30);
        Duration connect = time(settings, "connectTimeout", 5);
        Duration half = response.dividedBy(2);
        return new Endpoint(
                url,
                secure ? Tls.sockets(settings) : null,
                (int) settings.number("maxConnections", 64, 1, 1024),
                connect.compareTo(half) < 0 ? connect : half,
                response,
                time(settings, "maxIdle", 4));
    }

    /** Without the brackets of an IPv6 address. */
    String host() {
        return url.getHost().replace("[", "").replace("]", "");
    }

    int port() {
        int standard = tls == null ? 80 : 443;
        return url.getPort() < 0 ? standard : url.getPort();
    }

    /** Safe to log: a query could hold a key. */
    String address() {
        return url.getScheme() + "://" + url.getRawAuthority() + url.getRawPath();
    }

    String requestTarget() {
        String path = url.getRawPath().isEmpty() ? "/" : url.getRawPath();
        return url.getRawQuery() == null ? path : path + "?" + url.getRawQuery();
    }

    private static URI url(Settings settings) {
        String complaint = "must look like https://HOST:PORT/PATH, with no user or password in it";
        URI url;
        try {
            url = new URI(new URI(settings.text("url")).toASCIIString());
        } catch (URISyntaxException e) {
            throw new InvalidSetting("url", complaint + ": " + e.getReason());
        }
        boolean http = "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
        if (!http || url.getHost() == null || url.getUserInfo() != null || url.getPort() > MAX_PORT) {
            throw new InvalidSetting("url", complaint);
        }
        return url;
    }

    private static Duration time(Settings settings, String key, int defaultSeconds) {
        Duration time = settings.duration(key, Duration.ofSeconds(defaultSeconds));
        if (time.isZero() || time.compareTo(Duration.ofMinutes(10)) > 0) {
            throw new InvalidSetting(key, "must be from 1ms to 10m");
        }
        return time;
    }
}
