package io.h2h.security;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The received bytes. It remembers a failure to read them, which is the bank's fault and must never reject a file. */
final class Source extends BlockInput {
    private final InputStream in;
    private @Nullable Exception failure;

    Source(InputStream in) {
        this.in = in;
    }

    /** Throws that failure unchanged, however the layers above have wrapped or swallowed it. */
    void rethrowFailure() throws IOException {
        if (failure != null) {
            Throwables.throwIfUnchecked(failure);
            throw (IOException) failure;
        }
    }

    @Override
    int readSome(byte[] into, int offset, int length) throws IOException {
        rethrowFailure();
        try {
            return in.read(into, offset, length);
        } catch (IOException | RuntimeException e) {
            failure = e;
            throw e;
        }
    }

    @Override
    public long skip(long count) throws IOException {
        try {
            return in.skip(count);
        } catch (IOException | RuntimeException e) {
            failure = e;
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
