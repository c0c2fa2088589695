package io.h2h.vault;

import com.google.common.base.Splitter;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.config.Connections;
import io.h2h.host.config.Secrets;
import io.h2h.host.config.VaultReference;
import io.h2h.host.container.ComponentSettings;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The contents of etc/io.h2h.vault.cfg. */
record VaultSettings(
        URI address,
        String namespace,
        Optional<Path> caFile,
        Login login,
        List<String> mounts,
        Duration cacheFor,
        Duration timeout) {
    private static final Pattern PATH = Pattern.compile("[\\w-][\\w./-]*");

    /** How the node proves who it is. */
    sealed interface Login {}

    record Token(String reference) implements Login {}

    record AppRole(String mount, String roleId, String secretIdReference) implements Login {}

    static VaultSettings of(Map<String, Object> properties) {
        Settings settings = ComponentSettings.of(properties);
        settings.allowOnly(
                "url",
                "namespace",
                "caFile",
                "token",
                "roleId",
                "secretId",
                "appRoleMount",
                "mounts",
                "cacheFor",
                "timeout");
        URI address = address(settings.text("url"));
        if (settings.has("caFile") && !address.getScheme().equals("https")) {
            throw new InvalidSetting("caFile", "needs a url that starts with https://");
        }
        return new VaultSettings(
                address,
                settings.has("namespace") ? path("namespace", settings.text("namespace")) : "",
                settings.has("caFile") ? Optional.of(Path.of(settings.text("caFile"))) : Optional.empty(),
                login(settings),
                Splitter.on(',')
                        .trimResults()
                        .omitEmptyStrings()
                        .splitToStream(settings.text("mounts", ""))
                        .map(mount -> path("mounts", mount))
                        .toList(),
                time(settings, "cacheFor", Duration.ofSeconds(30), Duration.ofHours(1)),
                time(settings, "timeout", Duration.ofSeconds(5), Duration.ofSeconds(30)));
    }

    /** Where version 2 of the KV engine serves a secret. */
    String dataPath(VaultReference reference) {
        String path = reference.path();
        int end = mounts.stream()
                .filter(mount -> path.startsWith(mount + "/"))
                .map(String::length)
                .max(Comparator.naturalOrder())
                .orElse(path.indexOf('/'));
        return path.substring(0, end) + "/data" + path.substring(end);
    }

    private static URI address(String url) {
        String form = "must be such as https://vault.bank.example:8200, with no path";
        URI address;
        try {
            address = new URI(url.replaceFirst("/$", ""));
        } catch (URISyntaxException e) {
            throw new InvalidSetting("url", form);
        }
        if (address.getHost() == null || !address.toString().matches("https?://[^/@?#]+")) {
            throw new InvalidSetting("url", form);
        }
        if (address.getScheme().equals("http") && !Connections.isLoopback(address.getHost())) {
            throw new InvalidSetting("url", "must start with https:// unless Vault is on loopback");
        }
        return address;
    }

    private static Login login(Settings settings) {
        if (settings.has("token") == (settings.has("roleId") || settings.has("secretId"))) {
            throw new InvalidSetting("token", "or else roleId and secretId must be given, but not both");
        }
        return settings.has("token")
                ? new Token(local(settings, "token"))
                : new AppRole(
                        path("appRoleMount", settings.text("appRoleMount", "approle")),
                        settings.text("roleId"),
                        local(settings, "secretId"));
    }

    private static String local(Settings settings, String key) {
        if (!Secrets.isReference(settings.text(key)) || settings.text(key).startsWith(VaultReference.PREFIX)) {
            throw new InvalidSetting(key, "opens Vault, so it must be a reference: file:PATH or env:NAME");
        }
        return settings.text(key);
    }

    private static String path(String key, String text) {
        if (!PATH.matcher(text).matches()) {
            throw new InvalidSetting(key, "must be a path of letters, digits, '.', '_', '-' and '/'");
        }
        return text.replaceFirst("/$", "");
    }

    private static Duration time(Settings settings, String key, Duration usual, Duration max) {
        Duration time = settings.duration(key, usual);
        if (time.compareTo(Duration.ofSeconds(1)) < 0 || time.compareTo(max) > 0) {
            throw new InvalidSetting(key, "must be from 1s to " + max.toSeconds() + "s");
        }
        return time;
    }
}
