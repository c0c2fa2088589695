package io.h2h.soap;

import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Base64;

/**
 * Decodes the current element a block at a time. It ends only after the rest of the envelope has been read, so a request
 * that is cut short stores nothing.
 */
final class FileContent extends InputStream {
    private static final int BLOCK_CHARS = 16 << 10;

    private final Envelope envelope;
    private final byte[] block = new byte[BLOCK_CHARS];
    private CharBuffer text = CharBuffer.allocate(0);
    private ByteBuffer decoded = ByteBuffer.allocate(0);
    private boolean padded;
    private boolean ended;

    FileContent(Envelope envelope) {
        this.envelope = envelope;
    }

    @Override
    public int read() {
        return hasMore() ? decoded.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        if (length > 0 && !hasMore()) {
            return -1;
        }
        int count = Math.min(length, decoded.remaining());
        decoded.get(bytes, offset, count);
        return count;
    }

    private boolean hasMore() {
        if (!decoded.hasRemaining() && !ended) {
            int size = fillBlock();
            // The decoder would forgive both, and so hide a piece that is missing or one too many.
            if (size % 4 != 0 || (padded && size > 0)) {
                throw notBase64();
            }
            padded = size > 0 && block[size - 1] == '=';
            try {
                decoded = Base64.getDecoder().decode(ByteBuffer.wrap(block, 0, size));
            } catch (IllegalArgumentException e) {
                throw notBase64();
            }
            envelope.blockDecoded();
            if (ended) {
                envelope.finish();
            }
        }
        return decoded.hasRemaining();
    }

    private int fillBlock() {
        int size = 0;
        while (size < block.length && !ended) {
            if (text.hasRemaining()) {
                char c = text.get();
                if (c > ' ') {
                    block[size++] = (byte) Math.min(c, Byte.MAX_VALUE);
                }
            } else {
                CharBuffer piece = envelope.nextText();
                ended = piece == null;
                text = piece == null ? text : piece;
            }
        }
        return size;
    }

    private Fault notBase64() {
        return envelope.fault("content must be the whole file in base64, with its padding.");
    }
}
