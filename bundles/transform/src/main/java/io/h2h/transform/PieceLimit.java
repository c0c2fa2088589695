package io.h2h.transform;

import com.google.common.base.Throwables;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Bounds the bytes that a parser may take before it yields the next piece, and with that all that it can buffer. */
public final class PieceLimit extends BulkStream {
    private static final int MAX_PIECE_BYTES = 256 * 1024;

    private final InputStream source;
    private final String piece;
    private int pieceBytes;
    private @Nullable Exception sourceFailure;

    /** The piece starts a sentence: "A row". */
    public PieceLimit(InputStream source, String piece) {
        this.source = source;
        this.piece = piece;
    }

    public void pieceEnded() {
        pieceBytes = 0;
    }

    /** A parser wraps the source's failure just as it does its own, and only its own are the file's fault. */
    public void rethrowSourceFailure() throws IOException {
        if (sourceFailure != null) {
            Throwables.throwIfInstanceOf(sourceFailure, IOException.class);
            Throwables.throwIfUnchecked(sourceFailure);
        }
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (pieceBytes > MAX_PIECE_BYTES) {
            throw new GatewayException(ErrorCode.FILE_005, piece + " is longer than " + MAX_PIECE_BYTES + " bytes.");
        }
        try {
            int count = source.read(buffer, offset, length);
            pieceBytes += Math.max(count, 0);
            return count;
        } catch (IOException | RuntimeException e) {
            sourceFailure = e;
            throw e;
        }
    }
}
