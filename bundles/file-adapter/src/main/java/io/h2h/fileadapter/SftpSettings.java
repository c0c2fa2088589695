package io.h2h.fileadapter;

import com.google.common.io.Files;
import com.jcraft.jsch.HostKey;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.config.Secrets;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of an {@code sftp} channel. The key, its passphrase and the password are references, not the secrets. */
record SftpSettings(
        String host,
        int port,
        String user,
        @Nullable String privateKey,
        @Nullable String passphrase,
        @Nullable String password,
        List<HostKey> hostKeys,
        boolean allowSha1Rsa,
        String inbox,
        String outbox,
        Duration timeout,
        Timing timing) {
    static final String TYPE = "sftp";

    static SftpSettings of(Settings settings) {
        settings.allowOnly(Timing.keysAnd(
                "host",
                "port",
                "user",
                "privateKey",
                "passphrase",
                "password",
                "hostKeys",
                "allowSha1Rsa",
                "inbox",
                "outbox",
                "timeout"));
        if (!settings.has("privateKey") && !settings.has("password")) {
            throw new InvalidSetting("privateKey", "is required, unless there is a password");
        }
        if (!settings.has("privateKey") && settings.has("passphrase")) {
            throw new InvalidSetting("passphrase", "needs a privateKey");
        }
        String inbox = folder(settings, "inbox");
        String outbox = folder(settings, "outbox");
        DirectorySettings.requireApart(inbox, outbox);
        return new SftpSettings(
                host(settings),
                (int) settings.number("port", 22, 1, 65_535),
                line(settings, "user"),
                secret(settings, "privateKey"),
                secret(settings, "passphrase"),
                secret(settings, "password"),
                PinnedHostKeys.parse(settings, "hostKeys"),
                settings.flag("allowSha1Rsa", false),
                inbox,
                outbox,
                Timing.duration(settings, "timeout", Duration.ofSeconds(30)),
                Timing.of(settings));
    }

    String address() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    private static String host(Settings settings) {
        String host = settings.text("host");
        if (!host.matches("[\\w.-]+|[\\p{XDigit}.]*(:[\\p{XDigit}.]*){2,7}")) {
            throw new InvalidSetting("host", "must be a host name or an IP address, with no scheme, port or path");
        }
        return host;
    }

    private static String folder(Settings settings, String key) {
        String path = line(settings, key);
        if (path.contains("\\")) {
            throw new InvalidSetting(key, "must use / between folders, as SFTP does on every system");
        }
        return Files.simplifyPath(path);
    }

    private static String line(Settings settings, String key) {
        String text = settings.text(key);
        if (text.isBlank() || text.chars().anyMatch(Character::isISOControl)) {
            throw new InvalidSetting(key, "must be one line of text");
        }
        return text;
    }

    private static @Nullable String secret(Settings settings, String key) {
        return settings.has(key) ? Secrets.reference(settings, key) : null;
    }
}
