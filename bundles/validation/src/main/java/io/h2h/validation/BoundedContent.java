package io.h2h.validation;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.IOException;
import java.io.InputStream;

/** Fails its reader when the content turns out to be empty or too long. */
final class BoundedContent extends InputStream {
    private final InputStream content;
    private final long maxBytes;
    private long seenBytes;

    BoundedContent(InputStream content, long maxBytes) {
        this.content = content;
        this.maxBytes = maxBytes;
    }

    @Override
    public int read() throws IOException {
        int next = content.read();
        account(next < 0 ? -1 : 1);
        return next;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = content.read(buffer, offset, length);
        account(count);
        return count;
    }

    @Override
    public void close() throws IOException {
        content.close();
    }

    private void account(int count) {
        if (count < 0 && seenBytes == 0) {
            throw new GatewayException(ErrorCode.FILE_004, "The file is empty.");
        }
        seenBytes += Math.max(count, 0);
        if (seenBytes > maxBytes) {
            throw new GatewayException(ErrorCode.FILE_005, "The file's content is longer than " + maxBytes + " bytes.");
        }
    }
}
