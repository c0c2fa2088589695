package io.h2h.fileadapter;

import io.h2h.fileadapter.Folder.Entry;
import io.h2h.host.channel.Reception;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps the copy of a file that was just found complete, so that it is not fetched again once it is claimed. */
final class Downloads implements Closeable {
    /** Longer than the session keys that an encrypted file starts with, and those differ from file to file. */
    static final int HEAD_BYTES = 4096;

    private final Folder inbox;
    private @Nullable Kept kept;

    private record Kept(Entry file, LocalBytes bytes) {}

    Downloads(Folder inbox) {
        this.inbox = inbox;
    }

    /** The bytes are open until the next call. A file over the limit is cut one byte past it. */
    LocalBytes fetch(Entry file) throws IOException {
        close();
        LocalBytes bytes = inbox.read(file.name(), Math.min(file.size(), Reception.MAX_FILE_BYTES + 1));
        kept = new Kept(file, bytes);
        return bytes;
    }

    /**
     * Like {@link #fetch}, for a file whose framing is complete. Size and time cannot show that the rename caught the
     * file that was judged, but its first bytes do.
     */
    LocalBytes fetchAgain(Entry claimed) throws IOException {
        Kept last = kept;
        if (last != null && claimed.size() > HEAD_BYTES && last.file().looksLike(claimed)) {
            try (LocalBytes head = inbox.read(claimed.name(), HEAD_BYTES)) {
                if (Arrays.equals(
                        head.open().readAllBytes(), last.bytes().open().readNBytes(HEAD_BYTES))) {
                    return last.bytes();
                }
            }
        }
        return fetch(claimed);
    }

    @Override
    public void close() throws IOException {
        Kept last = kept;
        kept = null;
        if (last != null) {
            last.bytes().close();
        }
    }
}
