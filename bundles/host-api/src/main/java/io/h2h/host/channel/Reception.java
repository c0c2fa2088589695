package io.h2h.host.channel;

import io.h2h.host.config.ChannelConfig;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Where every channel hands in files. */
@ProviderType
public interface Reception {
    /** The largest file that a channel takes, as sent. */
    long MAX_FILE_BYTES = 2L << 30;

    /**
     * Stores a file. Its bytes are committed when this returns, and only then may the source be removed or the upload
     * acknowledged. If it throws, the source must stay where it is. A file over {@link #MAX_FILE_BYTES} is cut there
     * and answered with a rejection.
     *
     * @param claim unique for this source on this channel; the same claim again stores nothing and returns the same id
     * @param correlationId the caller's, kept if well formed; null for a new one
     * @return the gateway's id of the file
     */
    String receive(
            ChannelConfig channel, String fileName, String claim, @Nullable String correlationId, InputStream content)
            throws IOException;

    /** Whether a name marks an upload that is not finished, which every channel ignores until it is renamed. */
    static boolean isTemporaryName(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        return name.endsWith(".part") || name.endsWith(".tmp") || name.endsWith(".filepart");
    }
}
