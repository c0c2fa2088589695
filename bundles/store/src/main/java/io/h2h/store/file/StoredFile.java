package io.h2h.store.file;

import io.h2h.api.Problem;
import io.h2h.host.operator.FileState;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code payment_file}.
 *
 * @param profileId null while no profile has been found for it
 * @param reason why it was rejected
 */
public record StoredFile(
        long id,
        Arrival arrival,
        StoredContent content,
        @Nullable Long profileId,
        FileState state,
        MessageIdentity message,
        @Nullable Problem reason) {
    public String textId() {
        return FileIds.text(id);
    }
}
