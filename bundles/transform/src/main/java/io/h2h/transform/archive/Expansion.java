package io.h2h.transform.archive;

import com.google.common.io.CountingInputStream;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.transform.BulkStream;
import io.h2h.transform.PieceLimit;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Watches one decompressor: bounds what comes out of it, and tells the file's faults from its source's. */
final class Expansion {
    static final long MAX_BYTES = 2L << 30;

    /** Payment files shrink 5 to 50 times; deflate can do 1,032. */
    private static final int MAX_RATIO = 250;

    private static final long BYTES_AT_ANY_RATIO = 16L << 20;

    private final String kind;
    private final long maxBytes;
    private final PieceLimit source;
    private final CountingInputStream packed;
    private long expandedBytes;

    @FunctionalInterface
    interface Action<T> {
        T run() throws IOException;
    }

    Expansion(String kind, InputStream content, long maxBytes) {
        this.kind = kind;
        this.maxBytes = maxBytes;
        source = new PieceLimit(content, "A part of the " + kind + " file that holds no content");
        packed = new CountingInputStream(new BufferedInputStream(source));
    }

    /** What the decompressor reads. */
    InputStream packed() {
        return packed;
    }

    InputStream bounded(InputStream decompressor) {
        return new BulkStream() {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = guard(() -> decompressor.read(buffer, offset, length));
                if (count > 0) {
                    account(count);
                }
                return count;
            }
        };
    }

    <T> T guard(Action<T> action) throws IOException {
        try {
            return action.run();
        } catch (GatewayException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            source.rethrowSourceFailure();
            throw new GatewayException(ErrorCode.FILE_001, "The " + kind + " file is damaged or cut short.", e);
        }
    }

    private void account(int count) {
        source.pieceEnded();
        expandedBytes += count;
        if (expandedBytes > maxBytes) {
            throw new GatewayException(
                    ErrorCode.FILE_005, "The " + kind + " file expands to more than " + maxBytes + " bytes.");
        }
        if (expandedBytes > BYTES_AT_ANY_RATIO && expandedBytes / MAX_RATIO > packed.getCount()) {
            throw new GatewayException(
                    ErrorCode.FILE_005, "The " + kind + " file expands to more than " + MAX_RATIO + " times its size.");
        }
    }
}
