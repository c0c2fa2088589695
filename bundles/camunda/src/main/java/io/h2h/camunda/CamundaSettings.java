package io.h2h.camunda;

import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.config.Connections;
import io.h2h.host.config.Secrets;
import io.h2h.host.container.ComponentSettings;
import io.h2h.host.operator.ReviewQueue.Kind;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The contents of etc/io.h2h.camunda.cfg.
 *
 * @param password a reference; empty with no user
 * @param kinds the cases that go to the engine unasked
 */
record CamundaSettings(String url, String user, String password, Set<Kind> kinds, int maxCases, Duration pollInterval) {

    static CamundaSettings of(Map<String, Object> properties) {
        Settings settings = ComponentSettings.of(properties);
        settings.allowOnly("url", "user", "password", "kinds", "maxCases", "pollInterval");
        Duration pollInterval = settings.duration("pollInterval", Duration.ofSeconds(5));
        if (pollInterval.toMillis() < 100) {
            throw new InvalidSetting("pollInterval", "must be at least 100ms");
        }
        return new CamundaSettings(
                url(settings.text("url")),
                settings.text("user", ""),
                settings.has("user") || settings.has("password") ? password(settings) : "",
                Splitter.on(',')
                        .trimResults()
                        .omitEmptyStrings()
                        .splitToStream(settings.text("kinds", "held,doubt,dead-letter"))
                        .filter(word -> !word.equals("none"))
                        .map(CamundaSettings::kind)
                        .collect(Collectors.toUnmodifiableSet()),
                (int) settings.number("maxCases", 1000, 1, 100_000),
                pollInterval);
    }

    private static String password(Settings settings) {
        if (!settings.has("user")) {
            throw new InvalidSetting("password", "needs a user");
        }
        return Secrets.reference(settings, "password");
    }

    /** The engine's answers move money, so nobody on the way may be able to change them. */
    private static String url(String text) {
        try {
            URI uri = new URI(text);
            String host = uri.getHost();
            boolean safe = host != null
                    && ("https".equals(uri.getScheme())
                            || ("http".equals(uri.getScheme()) && Connections.isLoopback(host)));
            if (safe && uri.getUserInfo() == null && uri.getQuery() == null && uri.getFragment() == null) {
                return text.replaceFirst("/$", "");
            }
        } catch (URISyntaxException e) {
            throw new InvalidSetting("url", "is no URL: " + e.getReason());
        }
        throw new InvalidSetting("url", "must be like https://HOST/engine-rest; http:// is only for this machine");
    }

    private static Kind kind(String word) {
        return Enums.getIfPresent(Kind.class, word.toUpperCase(Locale.ROOT).replace('-', '_'))
                .toJavaUtil()
                .orElseThrow(() -> new InvalidSetting("kinds", "must list held, doubt or dead-letter, or be none"));
    }
}
