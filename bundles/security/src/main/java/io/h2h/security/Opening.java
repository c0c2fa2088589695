package io.h2h.security;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Set;
import org.bouncycastle.bcpg.PacketTags;

/** What the first bytes of a stream show it to be, and the stream with those bytes still in it. */
record Opening(Kind kind, InputStream stream) {
    enum Kind {
        BINARY,
        ARMORED,
        ARMORED_SIGNATURE,
        CLEAR_SIGNED,
        /** Nothing, or so little that it may yet become OpenPGP. */
        TOO_SHORT,
        OTHER
    }

    private static final int HEAD_BYTES = 256;
    private static final int HIGHEST_VERSION = 6;
    private static final String UTF8_BOM = "\u00EF\u00BB\u00BF";
    private static final Set<Integer> FIRST_TAGS = Set.of(
            PacketTags.PUBLIC_KEY_ENC_SESSION,
            PacketTags.SYMMETRIC_KEY_ENC_SESSION,
            PacketTags.SIGNATURE,
            PacketTags.ONE_PASS_SIGNATURE,
            PacketTags.COMPRESSED_DATA,
            PacketTags.MARKER);

    static Opening of(InputStream in) throws IOException {
        byte[] head = in.readNBytes(HEAD_BYTES);
        PushbackInputStream stream = new PushbackInputStream(in, HEAD_BYTES);
        stream.unread(head);
        boolean packet = head.length > 0 && head[0] < 0 && FIRST_TAGS.contains(Packet.tagOf(head[0] & 0xFF));
        return new Opening(packet ? kindOfPacket(head) : kindOfText(head), stream);
    }

    boolean isMessage() {
        return kind == Kind.BINARY || kind == Kind.ARMORED;
    }

    /** The packets of a message or of a detached signature. */
    InputStream packets() {
        return switch (kind) {
            case ARMORED -> new Armor(stream, Armor.BEGIN);
            case ARMORED_SIGNATURE -> new Armor(stream, Armor.BEGIN_SIGNATURE);
            default -> stream;
        };
    }

    /** Accented letters look like packet headers, but no text goes on with a version number: a control character. */
    private static Kind kindOfPacket(byte[] head) throws IOException {
        try {
            Packet packet = requireNonNull(Packet.start(new ByteArrayInputStream(head)));
            if (packet.tag() == PacketTags.MARKER) {
                return new String(packet.readNBytes(4), US_ASCII).equals("PGP") ? Kind.BINARY : Kind.OTHER;
            }
            return packet.requireByte() <= HIGHEST_VERSION ? Kind.BINARY : Kind.OTHER;
        } catch (EOFException e) {
            return head.length < HEAD_BYTES ? Kind.TOO_SHORT : Kind.OTHER;
        }
    }

    private static Kind kindOfText(byte[] head) {
        String bytes = new String(head, ISO_8859_1);
        String text = bytes.substring(bytes.startsWith(UTF8_BOM) ? UTF8_BOM.length() : 0)
                .stripLeading();
        if (text.startsWith(Armor.BEGIN)) {
            return Kind.ARMORED;
        }
        if (text.startsWith(Armor.BEGIN_SIGNATURE)) {
            return Kind.ARMORED_SIGNATURE;
        }
        if (text.startsWith("-----BEGIN PGP SIGNED MESSAGE-----")) {
            return Kind.CLEAR_SIGNED;
        }
        return head.length < HEAD_BYTES && (Armor.BEGIN.startsWith(text) || Armor.BEGIN_SIGNATURE.startsWith(text))
                ? Kind.TOO_SHORT
                : Kind.OTHER;
    }
}
