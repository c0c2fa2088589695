package io.h2h.security;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A stream whose bytes are made a chunk at a time. */
abstract class ChunkedInput extends BlockInput {
    private @Nullable ByteBuffer chunk = ByteBuffer.allocate(0);

    /** The next bytes, perhaps none; null at the end. Called only when the last chunk is used up. */
    abstract @Nullable ByteBuffer nextChunk() throws IOException;

    @Override
    final int readSome(byte[] into, int offset, int length) throws IOException {
        while (chunk != null && !chunk.hasRemaining()) {
            chunk = nextChunk();
        }
        if (chunk == null) {
            return -1;
        }
        int count = Math.min(length, chunk.remaining());
        chunk.get(into, offset, count);
        return count;
    }
}
