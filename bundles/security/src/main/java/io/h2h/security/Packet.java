package io.h2h.security;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.bouncycastle.bcpg.PacketTags;
import org.jspecify.annotations.Nullable;

/**
 * The body of one OpenPGP packet (RFC 9580, section 4.2). Bouncy Castle's own framing takes a cut between packets for
 * the end, cannot skip and does not bound a packet, so it is given only packets that were framed here.
 *
 * <p>A cut is an {@link EOFException}; any other {@link IOException} of its own is bad framing.
 */
final class Packet extends BlockInput {
    static final int MAX_CONTROL_BYTES = 64 * 1024;

    private final InputStream in;
    private final int tag;
    private long remaining;
    private boolean morePartsFollow;
    private boolean indeterminate;

    private Packet(InputStream in, int tag) {
        this.in = in;
        this.tag = tag;
    }

    /** The packet that starts here; null at the end of the stream. */
    static @Nullable Packet start(InputStream in) throws IOException {
        int first = in.read();
        if (first < 0) {
            return null;
        }
        if (first < 0x80) {
            throw new IOException("Not a packet header");
        }
        Packet packet = new Packet(in, tagOf(first));
        if (first >= 0xC0) {
            packet.readPartLength();
        } else if ((first & 3) == 3) {
            packet.indeterminate = true;
        } else {
            packet.remaining = packet.readNumber(1 << (first & 3));
        }
        return packet;
    }

    /** Like {@link #start}, but passes over marker and padding packets, which mean nothing. */
    static @Nullable Packet next(InputStream in) throws IOException {
        Packet packet = start(in);
        while (packet != null && (packet.tag == PacketTags.MARKER || packet.tag == PacketTags.PADDING)) {
            packet.skipRest();
            packet = start(in);
        }
        return packet;
    }

    static Packet require(InputStream in) throws IOException {
        Packet packet = next(in);
        if (packet == null) {
            throw new EOFException("A packet is missing");
        }
        return packet;
    }

    static int tagOf(int firstByte) {
        return firstByte >= 0xC0 ? firstByte & 0x3F : (firstByte >> 2) & 0x0F;
    }

    /** A packet with this one's tag and the given body, as Bouncy Castle reads it. */
    byte[] framing(byte[] body) {
        return ByteBuffer.allocate(6 + body.length)
                .put((byte) (0xC0 | tag))
                .put((byte) 0xFF)
                .putInt(body.length)
                .put(body)
                .array();
    }

    /** All of a packet that holds no bulk data, with its header. */
    byte[] whole() throws IOException {
        byte[] body = readNBytes(MAX_CONTROL_BYTES);
        if (read() >= 0) {
            throw Refusal.overLimit("a signature or session key of more than " + MAX_CONTROL_BYTES + " bytes");
        }
        return framing(body);
    }

    int tag() {
        return tag;
    }

    /** Whether it states no length, and runs to the end of whatever holds it. */
    boolean indeterminate() {
        return indeterminate;
    }

    int requireByte() throws IOException {
        return requireByte(this);
    }

    void skipRest() throws IOException {
        if (indeterminate) {
            throw new IOException("Only data may be of indeterminate length");
        }
        while (hasMore()) {
            // A file lets itself be skipped past its end, so the last byte is read.
            in.skipNBytes(remaining - 1);
            requireByte(in);
            remaining = 0;
        }
    }

    @Override
    int readSome(byte[] into, int offset, int length) throws IOException {
        if (indeterminate) {
            return in.read(into, offset, length);
        }
        if (!hasMore()) {
            return -1;
        }
        int count = in.read(into, offset, (int) Math.min(length, remaining));
        if (count < 0) {
            throw new EOFException("A packet is cut short");
        }
        remaining -= count;
        return count;
    }

    private boolean hasMore() throws IOException {
        if (remaining == 0 && morePartsFollow) {
            readPartLength();
        }
        return remaining > 0;
    }

    private void readPartLength() throws IOException {
        int first = requireByte(in);
        if (first < 192) {
            remaining = first;
        } else if (first < 224) {
            remaining = ((first - 192L) << 8) + requireByte(in) + 192;
        } else if (first < 255) {
            remaining = 1L << (first & 0x1F);
        } else {
            remaining = readNumber(4);
        }
        morePartsFollow = first >= 224 && first < 255;
    }

    private long readNumber(int bytes) throws IOException {
        long number = 0;
        for (int i = 0; i < bytes; i++) {
            number = (number << 8) | requireByte(in);
        }
        return number;
    }

    private static int requireByte(InputStream from) throws IOException {
        int value = from.read();
        if (value < 0) {
            throw new EOFException("A packet is cut short");
        }
        return value;
    }
}
