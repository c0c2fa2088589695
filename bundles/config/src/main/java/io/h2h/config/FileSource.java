package io.h2h.config;

import com.google.common.io.Files;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.host.config.ChannelConfig;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where a channel's files come from. The source decides whose file it is, so no two channels may share one. It is told
 * by the names of the settings, so that it holds for any type of channel, installed or not.
 */
record FileSource(String type, String host, String port, String user, String inbox) {
    private static final String SSH_PORT = "22";
    /** Its user is the partner's id unless one is given. */
    private static final String MAILBOX = "mailbox";

    private static final String KAFKA = "kafka";

    /** A folder, here or on a server; a login at this gateway; or the topics of a Kafka channel. */
    static List<FileSource> of(ChannelConfig channel) {
        Settings settings = channel.settings();
        if (channel.type().equals(KAFKA)) {
            return topics(settings.values());
        }
        boolean mailbox = channel.type().equals(MAILBOX);
        boolean login = mailbox || (settings.has("user") && !settings.has("host"));
        if (!login && !settings.has("inbox")) {
            return List.of();
        }
        Map<String, Object> values = settings.values();
        return List.of(new FileSource(
                channel.type(),
                values.getOrDefault("host", "").toString().toLowerCase(Locale.ROOT),
                values.getOrDefault("port", SSH_PORT).toString(),
                values.getOrDefault("user", mailbox ? channel.partnerId() : "").toString(),
                settings.has("inbox") ? Files.simplifyPath(String.valueOf(values.get("inbox"))) : ""));
    }

    /** One cluster has many addresses, so only the operator's name for it tells two apart. Replies are private too. */
    private static List<FileSource> topics(Map<String, Object> values) {
        String cluster = values.getOrDefault("cluster", "").toString().toLowerCase(Locale.ROOT);
        return Stream.of("topic", "replyTopic")
                .filter(values::containsKey)
                .map(key -> new FileSource(KAFKA, cluster, "", "", String.valueOf(values.get(key))))
                .toList();
    }

    String describe() {
        if (type.equals(KAFKA)) {
            return "the topic " + Problem.quote(inbox);
        }
        return inbox.isEmpty() ? "the " + type + " user " + Problem.quote(user) : "the inbox " + Problem.quote(inbox);
    }
}
