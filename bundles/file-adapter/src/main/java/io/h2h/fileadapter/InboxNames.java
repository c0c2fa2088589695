package io.h2h.fileadapter;

import io.h2h.host.channel.Reception;

/** What a name in an inbox tells. */
final class InboxNames {
    private static final char REPLACEMENT_CHARACTER = 0xFFFD;

    private InboxNames() {}

    static boolean isIgnored(String name) {
        return name.startsWith(".") || Reception.isTemporaryName(name);
    }

    /** Whether the name's bytes were not text, so that writing it back gives another name. */
    static boolean isUndecodable(String name) {
        return name.indexOf(REPLACEMENT_CHARACTER) >= 0;
    }
}
