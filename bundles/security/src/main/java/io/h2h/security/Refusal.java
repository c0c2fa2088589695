package io.h2h.security;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import org.bouncycastle.bcpg.PacketTags;

/** The refusals that more than one layer of a message can give. */
final class Refusal {
    private Refusal() {}

    static GatewayException trailingData() {
        return new GatewayException(
                ErrorCode.SEC_005, "More data follows the signed message; a file must hold exactly one message.");
    }

    static GatewayException overLimit(String what) {
        return new GatewayException(
                ErrorCode.SEC_005, "The OpenPGP message has " + what + ", which is over the limit.");
    }

    /** Names whatever went wrong while a message was read. */
    static GatewayException of(Exception failure) {
        if (failure instanceof GatewayException named) {
            return named;
        }
        boolean cut = Throwables.getCausalChain(failure).stream().anyMatch(EOFException.class::isInstance);
        return new GatewayException(
                ErrorCode.SEC_005,
                cut
                        ? "The file is cut short: it ends before its OpenPGP message does."
                        : "The OpenPGP message is damaged; check that it was transferred in binary mode.",
                failure);
    }

    /** Refuses anything but padding between here and the end. */
    static void unlessAtEnd(InputStream packets) throws IOException {
        PushbackInputStream rest = new PushbackInputStream(packets);
        for (int first = rest.read(); first >= 0; first = rest.read()) {
            if (first != (0xC0 | PacketTags.PADDING)) {
                throw trailingData();
            }
            rest.unread(first);
            requireNonNull(Packet.start(rest)).skipRest();
        }
    }
}
