package io.h2h.host.partner;

import io.h2h.host.config.ChannelConfig;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Where a file is handed in by a caller who waits for the answer, and may repeat the request. */
@ProviderType
public interface Uploads {
    int MAX_KEY_CHARS = 255;
    int MAX_NAME_CHARS = 200;

    /**
     * Returns once the content is committed. It is read while a database connection is held, so all of it must be on
     * this node already. If reading throws, that exception is passed on and nothing is stored.
     *
     * <p>It fails with a {@code GatewayException}: {@code IDEM_004} if the key came with other bytes, {@code FILE_001}
     * for a bad name or key or no content, {@code FILE_005} over the largest file, and a retryable code if it cannot
     * store now.
     *
     * @param key unique on the channel; the same key and bytes again store nothing. Null: every call is a new file
     * @param correlationId the caller's, kept if well formed
     */
    Receipt accept(
            ChannelConfig channel,
            String fileName,
            @Nullable String key,
            @Nullable String correlationId,
            InputStream content)
            throws IOException;

    /** The same for a request and each of its repeats. */
    record Receipt(String fileId, String name, String correlationId) {}
}
