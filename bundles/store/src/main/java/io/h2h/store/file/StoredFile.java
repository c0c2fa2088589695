package io.h2h.store.file;

import io.h2h.api.Problem;
import io.h2h.host.operator.FileState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code payment_file}.
 *
 * @param profileId null while no profile has been found for it
 * @param reason why it was rejected
 * @param stepVersions the versions of the steps after intake that were live when it was accepted
 */
public record StoredFile(
        long id,
        Arrival arrival,
        StoredContent content,
        @Nullable Long profileId,
        FileState state,
        MessageIdentity message,
        @Nullable Problem reason,
        List<String> stepVersions) {
    public String textId() {
        return FileIds.text(id);
    }

    public boolean holdsSinglePayments() {
        return message.equals(MessageIdentity.SINGLE_PAYMENTS);
    }

    /** The same bytes, as if intake had not run. */
    public StoredFile asNew() {
        return new StoredFile(id, arrival, content, null, FileState.RECEIVED, MessageIdentity.UNKNOWN, null, List.of());
    }
}
