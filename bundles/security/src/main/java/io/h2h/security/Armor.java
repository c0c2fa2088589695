package io.h2h.security;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one armored message. Unlike Bouncy Castle's reader it decodes in bulk, and insists on the whole end line
 * and on nothing after it. The checksum line is passed over, as RFC 9580 asks: the integrity check covers the data.
 */
final class Armor extends ChunkedInput {
    static final String BEGIN = "-----BEGIN PGP MESSAGE-----";
    static final String BEGIN_SIGNATURE = "-----BEGIN PGP SIGNATURE-----";
    private static final int CHUNK_CHARS = 16 * 1024;

    private final InputStream in;
    private final String end;
    private final byte[] text = new byte[CHUNK_CHARS];
    private final byte[] base64 = new byte[CHUNK_CHARS];
    private int position;
    private int limit;
    private boolean begun;
    private boolean ended;
    private int held;

    /** {@code begin} is the line that the text starts with. */
    Armor(InputStream in, String begin) {
        this.end = begin.replace("BEGIN", "END");
        this.in = in;
    }

    @Override
    @Nullable
    ByteBuffer nextChunk() throws IOException {
        if (ended) {
            return null;
        }
        if (!begun) {
            begun = true;
            skipHeaders();
        }
        int count = held;
        held = 0;
        while (count < CHUNK_CHARS) {
            int c = require();
            // Padding only completes a group of four, so any other '=' starts the checksum.
            if (c == '-' || (c == '=' && count % 4 == 0)) {
                readEnd(c);
                break;
            }
            if (c > ' ') {
                base64[count++] = (byte) c;
            }
        }
        try {
            return Base64.getDecoder().decode(ByteBuffer.wrap(base64, 0, count));
        } catch (IllegalArgumentException e) {
            throw new IOException("The armor is not Base64", e);
        }
    }

    /** Leaves the position at the blank line, or at the first line of data where a sender left the blank one out. */
    private void skipHeaders() throws IOException {
        skipPast('-');
        skipPast('\n');
        while (true) {
            int c = require();
            while (c > ' ' && c != ':' && held < CHUNK_CHARS - 1) {
                base64[held++] = (byte) c;
                c = require();
            }
            if (c != ':') {
                position--;
                return;
            }
            held = 0;
            skipPast('\n');
        }
    }

    private void readEnd(int first) throws IOException {
        if (first == '=') {
            skipPast('-');
        }
        for (int i = 1; i < end.length(); i++) {
            if (require() != end.charAt(i)) {
                throw new IOException("The armor's end line is wrong");
            }
        }
        for (int c = next(); c >= 0; c = next()) {
            if (c > ' ') {
                throw Refusal.trailingData();
            }
        }
        ended = true;
    }

    private void skipPast(char wanted) throws IOException {
        int c;
        do {
            c = require();
        } while (c != wanted);
    }

    private int require() throws IOException {
        int c = next();
        if (c < 0) {
            throw new EOFException("The armor has no end line");
        }
        return c;
    }

    private int next() throws IOException {
        if (position == limit) {
            position = 0;
            limit = in.readNBytes(text, 0, text.length);
        }
        return limit == 0 ? -1 : text[position++] & 0xFF;
    }
}
