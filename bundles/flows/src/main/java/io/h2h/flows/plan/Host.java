package io.h2h.flows.plan;

import io.h2h.host.config.Secrets;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An HTTP service that a flow may call.
 *
 * @param base scheme, host, port, and the path at or below which calls must stay
 * @param token the reference to a bearer token; empty for none
 */
public record Host(URI base, Duration timeout, String token) {
    /** Ways to write a path that a server may read as leaving its folder. */
    private static final Pattern ESCAPE = Pattern.compile("(?i)(^|/)\\.\\.?(/|;|$)|%2e|%2f|%5c|%25");

    static Host of(Place host) {
        host.allowOnly("url timeout token");
        URI base = parse(host.text("url"))
                .filter(url -> url.getRawQuery() == null)
                .orElseThrow(() ->
                        host.invalid("url", "must be http:// or https://, a host, and at most a port and a path"));
        return new Host(
                base,
                host.time("timeout", Duration.ofSeconds(10), Duration.ofMinutes(5)),
                host.has("token") ? host.read(settings -> Secrets.reference(settings, "token")) : "");
    }

    static Optional<URI> parse(String text) {
        try {
            return Optional.of(new URI(text))
                    .filter(url -> ("http".equals(url.getScheme()) || "https".equals(url.getScheme()))
                            && url.getHost() != null
                            && url.getRawUserInfo() == null
                            && url.getRawFragment() == null
                            && !ESCAPE.matcher(url.getRawPath()).find());
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    boolean serves(URI url) {
        return url.getScheme().equals(base.getScheme())
                && url.getHost().equalsIgnoreCase(base.getHost())
                && portOf(url) == portOf(base)
                && folderOf(url).startsWith(folderOf(base));
    }

    private static int portOf(URI url) {
        int usual = url.getScheme().equals("https") ? 443 : 80;
        return url.getPort() < 0 ? usual : url.getPort();
    }

    private static String folderOf(URI url) {
        return url.getRawPath().endsWith("/") ? url.getRawPath() : url.getRawPath() + "/";
    }
}
