package io.h2h.transform;

import java.io.IOException;
import java.io.InputStream;

/** A stream with a single way to read, so that no byte gets past its checks. Closing it leaves its source open. */
public abstract class BulkStream extends InputStream {
    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public abstract int read(byte[] buffer, int offset, int length) throws IOException;
}
