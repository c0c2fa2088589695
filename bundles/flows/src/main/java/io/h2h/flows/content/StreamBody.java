package io.h2h.flows.content;

import io.h2h.flows.plan.Limits;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * A stream as the body of a message. Whoever just reads it, as all of Camel's conversions do, is held to the limit on
 * bodies; and it can be read once, so that no step ever takes the rest of a file for the whole.
 */
public final class StreamBody extends InputStream {
    private final InputStream source;
    private final int limit;
    private long count;
    private boolean spent;

    public StreamBody(InputStream source, int limit) {
        this.source = source;
        this.limit = limit;
    }

    /** With no limit. Closing it leaves the source open. */
    InputStream whole() {
        if (count > 0) {
            spent = true;
        }
        requireUnspent();
        spent = true;
        return new FilterInputStream(source) {
            @Override
            public void close() {
                // The source belongs to the host, or goes on with the next entry of a zip.
            }
        };
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 1 ? one[0] & 0xFF : -1;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        requireUnspent();
        int read = source.read(bytes, offset, length);
        count += Math.max(read, 0);
        if (count > limit) {
            throw Limits.reached("bodyBytes", limit);
        }
        return read;
    }

    /** Camel closes a stream that it has converted. */
    @Override
    public void close() {
        spent = true;
    }

    private void requireUnspent() {
        if (spent) {
            throw new IllegalStateException("The flow reads a stream twice; give its route 'streamCache: true'");
        }
    }
}
