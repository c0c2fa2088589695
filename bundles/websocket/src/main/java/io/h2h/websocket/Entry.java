package io.h2h.websocket;

import io.h2h.host.operator.FileState;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code push_entry}.
 *
 * @param fileState null unless it is about the file as a whole
 * @param journalId 0 unless it is about payments of the group that starts at {@code first}
 */
record Entry(
        long seq,
        long tag,
        Instant at,
        long fileId,
        @Nullable FileState fileState,
        int first,
        long journalId) {
    EventId after(int events) {
        return new EventId(seq, tag, events);
    }
}
