package io.h2h.security;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.bcpg.BCPGInputStream;
import org.bouncycastle.bcpg.PacketTags;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPOnePassSignature;
import org.bouncycastle.openpgp.PGPSignature;

/**
 * Walks the packets inside the envelope down to the one literal, through signatures and compression in any order, and
 * back out again. A literal that is itself a message was signed in an earlier run, and is walked too.
 */
final class SignedMessage extends BlockInput {
    static final int MAX_DEPTH = 8;
    static final int MAX_SIGNATURES = 16;

    // The host bounds the plaintext. These bound the work on compressed data that yields none, such as padding.
    private static final long FREE_EXPANSION_BYTES = 16L << 20;
    private static final int EXPANSION_PER_PLAINTEXT_BYTE = 16;

    private static final int LITERAL_DATE_BYTES = 4;

    /** A run of packets, with the signatures that were announced in it and must close it. */
    private record Layer(InputStream packets, List<SignatureCheck> announced) {}

    private final SignaturePolicy policy;
    private final Deque<Layer> layers = new ArrayDeque<>();
    private final List<SignatureCheck> checks = new ArrayList<>();
    private final DetachedSignature detached;
    private final InputStream plaintext;
    private int checksPlaced;
    private long expansionAllowed = FREE_EXPANSION_BYTES;

    SignedMessage(InputStream packets, DetachedSignature detached, SignaturePolicy policy)
            throws IOException, PGPException {
        this.policy = policy;
        this.detached = detached;
        checks.addAll(detached.overPlaintext());
        this.plaintext = descend(packets);
        if (checks.stream().noneMatch(SignatureCheck::mayHold)) {
            throw refusal();
        }
    }

    private InputStream descend(InputStream outermost) throws IOException, PGPException {
        InputStream packets = outermost;
        while (layers.size() < MAX_DEPTH) {
            Packet data = enter(packets);
            if (data.tag() == PacketTags.COMPRESSED_DATA) {
                packets = new Decompressed(data, this::spend);
                continue;
            }
            List<SignatureCheck> covering = checks.stream()
                    .skip(checksPlaced)
                    .filter(SignatureCheck::mayHold)
                    .toList();
            checksPlaced = checks.size();
            Opening content = Opening.of(literalContent(data, covering));
            if (content.kind() == Opening.Kind.CLEAR_SIGNED) {
                throw new GatewayException(
                        ErrorCode.SEC_004,
                        "The file is clear-signed, which leaves some of its bytes unsigned; use gpg --sign instead.");
            }
            if (!content.isMessage()) {
                // The signature's type decides, not the literal's format, which is not signed.
                boolean text = !covering.isEmpty() && covering.stream().allMatch(SignatureCheck::coversText);
                return text ? new UnixLines(content.stream()) : content.stream();
            }
            packets = content.packets();
        }
        throw Refusal.overLimit("more than " + MAX_DEPTH + " layers");
    }

    /** Opens a layer and reads its signatures; returns the compressed or literal packet after them. */
    private Packet enter(InputStream packets) throws IOException, PGPException {
        Layer layer = new Layer(packets, new ArrayList<>());
        layers.push(layer);
        while (signaturesInside() <= MAX_SIGNATURES) {
            Packet packet = Packet.require(packets);
            switch (packet.tag()) {
                case PacketTags.ONE_PASS_SIGNATURE -> {
                    SignatureCheck check = SignatureCheck.announced(new PGPOnePassSignature(parsable(packet)), policy);
                    layer.announced().add(check);
                    checks.add(check);
                }
                case PacketTags.SIGNATURE ->
                    checks.add(SignatureCheck.leading(new PGPSignature(parsable(packet)), policy));
                case PacketTags.COMPRESSED_DATA, PacketTags.LITERAL_DATA -> {
                    return packet;
                }
                case PacketTags.PUBLIC_KEY_ENC_SESSION, PacketTags.SYMMETRIC_KEY_ENC_SESSION ->
                    throw new GatewayException(ErrorCode.SEC_001, "The file is encrypted twice; encrypt it only once.");
                default -> throw new IOException("Packet " + packet.tag() + " has no place in a message");
            }
        }
        throw Refusal.overLimit("more than " + MAX_SIGNATURES + " signatures");
    }

    private int signaturesInside() {
        return checks.size() - detached.overPlaintext().size();
    }

    private static InputStream literalContent(Packet literal, List<SignatureCheck> covering) throws IOException {
        // Format, name and date are not signed, so nothing may depend on them.
        literal.requireByte();
        literal.skipNBytes((long) literal.requireByte() + LITERAL_DATE_BYTES);
        return SignatureCheck.watching(literal, covering);
    }

    private static BCPGInputStream parsable(Packet packet) throws IOException {
        return new BCPGInputStream(new ByteArrayInputStream(packet.whole()));
    }

    private void spend(int expandedBytes) {
        expansionAllowed -= expandedBytes;
        if (expansionAllowed < 0) {
            throw Refusal.overLimit("compressed data that is mostly filler");
        }
    }

    @Override
    int readSome(byte[] into, int offset, int length) throws IOException {
        int count = plaintext.read(into, offset, length);
        expansionAllowed += (long) Math.max(count, 0) * EXPANSION_PER_PLAINTEXT_BYTE;
        return count;
    }

    /** After the last byte: reads every layer to its end, and says who signed and when. */
    String prove() throws IOException, PGPException {
        for (Layer layer : layers) {
            for (int i = 0; i < layer.announced().size(); i++) {
                Packet packet = Packet.require(layer.packets());
                if (packet.tag() != PacketTags.SIGNATURE) {
                    throw Refusal.trailingData();
                }
                PGPSignature signature = new PGPSignature(parsable(packet));
                // Matched by key rather than by place: not every sender reverses the order as it should.
                layer.announced().stream()
                        .filter(check -> check.awaits(signature))
                        .findFirst()
                        .ifPresent(check -> check.receive(signature));
            }
            Refusal.unlessAtEnd(layer.packets());
        }
        List<String> proofs = proofs(checks);
        // Anyone can sign encrypted bytes. That must not get another's signed file, or a report, opened for them.
        if (proofs.isEmpty() && signaturesInside() == 0) {
            proofs = proofs(detached.overEncrypted());
        }
        if (proofs.isEmpty()) {
            throw refusal();
        }
        return String.join("; ", proofs);
    }

    private static List<String> proofs(List<SignatureCheck> all) {
        return all.stream().flatMap(check -> check.conclude().stream()).toList();
    }

    /** What is wrong with the partner's own signature says more than that a co-signer is unknown. */
    private GatewayException refusal() {
        // A detached signature is wrong for one of the two forms at least, so any other complaint says more.
        return Stream.concat(checks.stream(), detached.overEncrypted().stream())
                .sorted(Comparator.comparing(SignatureCheck::mismatches))
                .flatMap(check -> check.refusal().stream())
                .min(Comparator.comparing(refusal -> refusal.problem().code() == ErrorCode.SEC_003))
                .orElseGet(() -> new GatewayException(
                        ErrorCode.SEC_002,
                        "The file is encrypted but has no signature, and none came beside it in time."));
    }

    @Override
    public void close() throws IOException {
        for (Layer layer : layers) {
            layer.packets().close();
        }
    }
}
