package io.h2h.soap;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Bounds what the parser can be made to hold: only a file's content, which is streamed, renews the allowance. */
final class MarkupLimit extends FilterInputStream {
    static final int MAX_BYTES = 128 << 10;

    private int left = MAX_BYTES;

    MarkupLimit(InputStream body) {
        super(body);
    }

    void renew() {
        left = MAX_BYTES;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    /** A failure of the disk is unchecked, or the parser would report it as the partner's bad XML. */
    @Override
    public int read(byte[] bytes, int offset, int length) {
        try {
            int count = in.read(bytes, offset, length);
            left -= Math.max(count, 0);
            if (left < 0) {
                throw new GatewayException(
                        ErrorCode.FILE_005,
                        "Apart from a file's content, a request may have up to " + MAX_BYTES + " bytes.");
            }
            return count;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
