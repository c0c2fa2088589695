package io.h2h.core.intake;

import com.google.common.io.ByteStreams;
import io.h2h.host.step.ContentKey;
import java.io.IOException;
import java.io.InputStream;
import java.util.UUID;

/** Passes content through, and computes the key by which a repeated file is known. It leaves the stream below open. */
final class KeyedContent extends InputStream {
    private final InputStream content;
    private final ContentKey key = new ContentKey();

    KeyedContent(InputStream content) {
        this.content = content;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = content.read(bytes, offset, length);
        key.add(bytes, offset, Math.max(count, 0));
        return count;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return ByteStreams.read(this, one, 0, 1) == 0 ? -1 : one[0] & 0xFF;
    }

    /** Call it once, at the end. */
    UUID key() {
        return key.finish();
    }
}
