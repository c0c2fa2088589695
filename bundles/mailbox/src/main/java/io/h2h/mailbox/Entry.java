package io.h2h.mailbox;

import java.time.Instant;

/** What a client is told about a file or folder. */
record Entry(String name, boolean isFolder, long sizeBytes, Instant modified) {
    static Entry folder(String name, Instant modified) {
        return new Entry(name, true, 0, modified);
    }

    static Entry file(String name, long sizeBytes, Instant modified) {
        return new Entry(name, false, sizeBytes, modified);
    }
}
