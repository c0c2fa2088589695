package io.h2h.core.intake;

import io.h2h.core.step.BlockStream;
import org.jspecify.annotations.Nullable;

/**
 * A file's decrypted content. It remembers a failure of the stream below,
 * so that no reader above can hide a bad signature.
 */
final class Plaintext extends BlockStream {
    /** How far a file that is already rejected is read on, to learn whether damage or a bad signature is the cause. */
    private static final long MAX_UNREAD_BYTES = 256L << 20;

    private final BlockStream decrypted;

    private @Nullable RuntimeException failure;

    Plaintext(BlockStream decrypted) {
        this.decrypted = decrypted;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        if (failure != null) {
            throw failure;
        }
        try {
            return decrypted.read(bytes, offset, length);
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
    }

    /** Reads what the reader left, since the signature comes last. False if there is too much of it. */
    boolean readToEnd() {
        byte[] buffer = new byte[8192];
        for (long total = 0; total <= MAX_UNREAD_BYTES; ) {
            int count = read(buffer, 0, buffer.length);
            if (count < 0) {
                return true;
            }
            total += count;
        }
        return false;
    }
}
