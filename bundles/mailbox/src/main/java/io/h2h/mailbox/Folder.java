package io.h2h.mailbox;

import java.util.Locale;

/** The three folders that a partner sees. */
enum Folder {
    ROOT,
    INBOX,
    OUTBOX;

    String fileName() {
        return this == ROOT ? "" : name().toLowerCase(Locale.ROOT);
    }
}
