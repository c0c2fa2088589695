package io.h2h.security;

import com.google.common.io.ByteStreams;
import io.h2h.api.GatewayException;
import io.h2h.host.channel.CompletenessCheck;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.bouncycastle.bcpg.PacketTags;
import org.osgi.service.component.annotations.Component;

/** Tells a finished upload from a stalled one by the lengths that its outer packets state, or by its armor's end. */
@Component
public final class FramingCheck implements CompletenessCheck {
    @Override
    public Verdict judge(InputStream content) throws IOException {
        Source source = new Source(content);
        try {
            Opening opening = Opening.of(source);
            return switch (opening.kind()) {
                case BINARY -> walk(opening.packets());
                case ARMORED, ARMORED_SIGNATURE -> {
                    ByteStreams.exhaust(opening.packets());
                    yield Verdict.COMPLETE;
                }
                case TOO_SHORT -> Verdict.CUT_SHORT;
                case CLEAR_SIGNED, OTHER -> Verdict.UNKNOWN;
            };
        } catch (IOException | GatewayException e) {
            source.rethrowFailure();
            return e instanceof EOFException ? Verdict.CUT_SHORT : Verdict.UNKNOWN;
        }
    }

    private static Verdict walk(InputStream packets) throws IOException {
        boolean dataSeen = false;
        long signaturesOwed = 0;
        boolean onlySignatures = true;
        for (Packet packet = Packet.next(packets); packet != null; packet = Packet.next(packets)) {
            if (packet.indeterminate()) {
                return Verdict.UNKNOWN;
            }
            onlySignatures &= packet.tag() == PacketTags.SIGNATURE;
            switch (packet.tag()) {
                case PacketTags.PUBLIC_KEY_ENC_SESSION, PacketTags.SYMMETRIC_KEY_ENC_SESSION -> {}
                case PacketTags.ONE_PASS_SIGNATURE -> signaturesOwed++;
                case PacketTags.SIGNATURE -> signaturesOwed--;
                case PacketTags.SYM_ENC_INTEGRITY_PRO,
                        PacketTags.AEAD_ENC_DATA,
                        PacketTags.SYMMETRIC_KEY_ENC,
                        PacketTags.COMPRESSED_DATA,
                        PacketTags.LITERAL_DATA -> dataSeen = true;
                default -> {
                    return Verdict.UNKNOWN;
                }
            }
            packet.skipRest();
        }
        boolean detachedSignature = onlySignatures && signaturesOwed < 0;
        return detachedSignature || (dataSeen && signaturesOwed <= 0) ? Verdict.COMPLETE : Verdict.CUT_SHORT;
    }
}
