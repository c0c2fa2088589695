package io.h2h.config;

import com.google.common.io.Files;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.host.config.ChannelConfig;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Where a channel's files come from. The source decides whose file it is, so no two channels may share one. It is told
 * by the names of the settings, so that it holds for any type of channel, installed or not.
 */
record FileSource(String type, String host, String port, String user, String inbox) {
    private static final String SSH_PORT = "22";
    /** Its user is the partner's id unless one is given. */
    private static final String MAILBOX = "mailbox";

    /** A folder, here or on a server; or else a login at this gateway. */
    static Optional<FileSource> of(ChannelConfig channel) {
        Settings settings = channel.settings();
        boolean mailbox = channel.type().equals(MAILBOX);
        boolean login = mailbox || (settings.has("user") && !settings.has("host"));
        if (!login && !settings.has("inbox")) {
            return Optional.empty();
        }
        Map<String, Object> values = settings.values();
        return Optional.of(new FileSource(
                channel.type(),
                values.getOrDefault("host", "").toString().toLowerCase(Locale.ROOT),
                values.getOrDefault("port", SSH_PORT).toString(),
                values.getOrDefault("user", mailbox ? channel.partnerId() : "").toString(),
                settings.has("inbox") ? Files.simplifyPath(String.valueOf(values.get("inbox"))) : ""));
    }

    String describe() {
        return inbox.isEmpty() ? "the " + type + " user " + Problem.quote(user) : "the inbox " + Problem.quote(inbox);
    }
}
