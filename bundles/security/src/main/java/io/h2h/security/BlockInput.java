package io.h2h.security;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;

/** A stream that is defined by one bulk read. Closing it leaves the stream beneath it open. */
abstract class BlockInput extends InputStream {
    private final byte[] single = new byte[1];

    /** Reads at least one byte and at most {@code length}, which is positive; or returns -1 at the end. */
    abstract int readSome(byte[] into, int offset, int length) throws IOException;

    @Override
    public final int read(byte[] into, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        return length == 0 ? 0 : readSome(into, offset, length);
    }

    @Override
    public final int read() throws IOException {
        return readSome(single, 0, 1) < 0 ? -1 : single[0] & 0xFF;
    }
}
