package io.h2h.security;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.bouncycastle.bcpg.BCPGInputStream;
import org.bouncycastle.bcpg.PacketTags;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPSignature;

/** The signatures that came beside a file. Nothing tells what they cover, so each is tried on both forms of it. */
record DetachedSignature(List<SignatureCheck> overPlaintext, List<SignatureCheck> overEncrypted) {
    static final DetachedSignature NONE = new DetachedSignature(List.of(), List.of());

    static DetachedSignature read(InputStream sent, SignaturePolicy policy) {
        DetachedSignature all = new DetachedSignature(new ArrayList<>(), new ArrayList<>());
        for (byte[] packet : packets(sent)) {
            all.overPlaintext.add(SignatureCheck.leading(parse(packet), policy));
            all.overEncrypted.add(SignatureCheck.leading(parse(packet), policy));
        }
        return all;
    }

    private static List<byte[]> packets(InputStream sent) {
        List<byte[]> found = new ArrayList<>();
        try {
            InputStream packets = Opening.of(sent).packets();
            for (Packet packet = Packet.require(packets); packet != null; packet = Packet.next(packets)) {
                if (packet.tag() != PacketTags.SIGNATURE) {
                    throw new IOException("Packet " + packet.tag() + " is no signature");
                }
                if (found.size() == SignedMessage.MAX_SIGNATURES) {
                    throw Refusal.overLimit("more than " + SignedMessage.MAX_SIGNATURES + " signatures");
                }
                found.add(packet.whole());
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        return found;
    }

    private static PGPSignature parse(byte[] packet) {
        try {
            return new PGPSignature(new BCPGInputStream(new ByteArrayInputStream(packet)));
        } catch (IOException | PGPException | RuntimeException e) {
            throw unreadable(e);
        }
    }

    private static GatewayException unreadable(Exception cause) {
        return new GatewayException(
                ErrorCode.SEC_004,
                "The file beside this one is damaged or is no detached signature; make it with gpg --detach-sign.",
                cause);
    }
}
