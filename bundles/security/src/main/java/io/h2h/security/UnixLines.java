package io.h2h.security;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Text with each CR LF turned into LF, as gpg on Unix gives it back. */
final class UnixLines extends ChunkedInput {
    private final InputStream text;
    private final byte[] buffer = new byte[16 * 1024];
    private boolean returnHeld;

    UnixLines(InputStream text) {
        this.text = text;
    }

    @Override
    @Nullable
    ByteBuffer nextChunk() throws IOException {
        int start = returnHeld ? 1 : 0;
        buffer[0] = '\r';
        int count = text.read(buffer, start, buffer.length - start);
        if (count < 0) {
            returnHeld = false;
            return start == 0 ? null : ByteBuffer.wrap(buffer, 0, 1);
        }
        int kept = 0;
        byte previous = 0;
        for (int i = 0; i < start + count; i++) {
            byte current = buffer[i];
            if (current == '\n' && previous == '\r') {
                kept--;
            }
            buffer[kept++] = current;
            previous = current;
        }
        returnHeld = previous == '\r';
        return ByteBuffer.wrap(buffer, 0, returnHeld ? kept - 1 : kept);
    }
}
