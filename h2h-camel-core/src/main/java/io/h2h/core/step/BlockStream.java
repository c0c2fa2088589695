package io.h2h.core.step;

import java.io.InputStream;

/** A stream that is read in blocks, with its failures unchecked so that they pass through any reader. */
public abstract class BlockStream extends InputStream {
    @Override
    public abstract int read(byte[] bytes, int offset, int length);

    @Override
    public final int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }
}
