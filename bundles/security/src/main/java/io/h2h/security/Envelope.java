package io.h2h.security;

import com.google.common.io.ByteStreams;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import org.bouncycastle.bcpg.AEADEncDataPacket;
import org.bouncycastle.bcpg.BCPGInputStream;
import org.bouncycastle.bcpg.InputStreamPacket;
import org.bouncycastle.bcpg.PacketTags;
import org.bouncycastle.bcpg.SymmetricEncIntegrityPacket;
import org.bouncycastle.openpgp.PGPEncryptedDataList;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.PGPSessionKey;
import org.bouncycastle.openpgp.operator.PGPDataDecryptor;
import org.bouncycastle.openpgp.operator.PGPDataDecryptorFactory;
import org.bouncycastle.openpgp.operator.bc.BcSessionKeyDataDecryptorFactory;
import org.jspecify.annotations.Nullable;

/** The encrypted layer of a file. Reading it gives the packets inside; it ends only if they are whole and unchanged. */
final class Envelope extends BlockInput {
    static final int MAX_RECIPIENTS = 64;
    private static final int HEAD_BYTES = 64;
    private static final int CHUNK_SIZE_OFFSET = 3;
    private static final int MAX_CHUNK_SIZE_CODE = 16;

    private final InputStream file;
    private final Packet data;
    private final InputStream decrypted;
    private @Nullable GatewayException damage;
    private boolean ended;

    Envelope(InputStream received, FileKeys keys) throws IOException, PGPException {
        Opening opening = Opening.of(received);
        if (opening.kind() == Opening.Kind.TOO_SHORT) {
            throw new EOFException("The file ends before its first packet");
        }
        if (opening.kind() == Opening.Kind.ARMORED_SIGNATURE) {
            throw signatureAlone();
        }
        if (!opening.isMessage()) {
            throw notEncrypted();
        }
        file = opening.packets();
        ByteArrayOutputStream heading = new ByteArrayOutputStream();
        data = readRecipients(file, heading);
        byte[] head = data.readNBytes(HEAD_BYTES);
        checkChunkSize(data, head);
        heading.writeBytes(data.framing(head));
        PGPEncryptedDataList recipients =
                new PGPEncryptedDataList(new BCPGInputStream(new ByteArrayInputStream(heading.toByteArray())));
        InputStreamPacket parameters = recipients.getEncryptedData();
        InputStream ciphertext = new SequenceInputStream(parameters.getInputStream(), data);
        decrypted = decrypting(parameters, keys.sessionKey(recipients), ciphertext);
    }

    /** Copies the session key packets, and returns the encrypted data that follows them. */
    private static Packet readRecipients(InputStream file, OutputStream heading) throws IOException {
        for (int count = 0; count <= MAX_RECIPIENTS; count++) {
            Packet packet = Packet.require(file);
            switch (packet.tag()) {
                case PacketTags.PUBLIC_KEY_ENC_SESSION -> heading.write(packet.whole());
                case PacketTags.SYMMETRIC_KEY_ENC_SESSION -> packet.skipRest();
                case PacketTags.SYM_ENC_INTEGRITY_PRO, PacketTags.AEAD_ENC_DATA -> {
                    return packet;
                }
                case PacketTags.SYMMETRIC_KEY_ENC ->
                    throw new GatewayException(
                            ErrorCode.SEC_001,
                            "The file is encrypted with no integrity packet (MDC); turn on integrity protection.");
                default -> {
                    if (count == 0) {
                        throw isDetachedSignature(packet, file) ? signatureAlone() : notEncrypted();
                    }
                    throw new IOException("No encrypted data follows the session keys");
                }
            }
        }
        throw Refusal.overLimit("more than " + MAX_RECIPIENTS + " recipients");
    }

    /** An AEAD chunk is held in memory whole. */
    private static void checkChunkSize(Packet data, byte[] head) throws IOException {
        if (head.length <= CHUNK_SIZE_OFFSET) {
            throw new EOFException("The encrypted data is empty");
        }
        boolean aead = data.tag() == PacketTags.AEAD_ENC_DATA || head[0] == SymmetricEncIntegrityPacket.VERSION_2;
        if (aead && (head[CHUNK_SIZE_OFFSET] & 0xFF) > MAX_CHUNK_SIZE_CODE) {
            throw Refusal.overLimit("chunks of more than 4 MiB (use gpg --chunk-size 22)");
        }
    }

    private static InputStream decrypting(InputStreamPacket parameters, PGPSessionKey key, InputStream ciphertext)
            throws IOException, PGPException {
        PGPDataDecryptorFactory ciphers = new BcSessionKeyDataDecryptorFactory(key);
        if (parameters instanceof AEADEncDataPacket aead) {
            return ciphers.createDataDecryptor(aead, key).getInputStream(ciphertext);
        }
        if (parameters instanceof SymmetricEncIntegrityPacket aead
                && aead.getVersion() == SymmetricEncIntegrityPacket.VERSION_2) {
            return ciphers.createDataDecryptor(aead, key).getInputStream(ciphertext);
        }
        if (JdkAes.covers(key.getAlgorithm())) {
            return new IntegrityStream(JdkAes.decrypting(ciphertext, key.getKey()), JdkAes.BLOCK_BYTES);
        }
        PGPDataDecryptor other = ciphers.createDataDecryptor(true, key.getAlgorithm(), key.getKey());
        return new IntegrityStream(other.getInputStream(ciphertext), other.getBlockSize());
    }

    private static boolean isDetachedSignature(Packet first, InputStream file) throws IOException {
        for (Packet packet = first; packet != null; packet = Packet.next(file)) {
            if (packet.tag() != PacketTags.SIGNATURE) {
                return false;
            }
            packet.skipRest();
        }
        return true;
    }

    private static GatewayException signatureAlone() {
        return new GatewayException(
                ErrorCode.SEC_011,
                "No file of this signature's name came in time, or the channel is not set up for detached signatures.");
    }

    private static GatewayException notEncrypted() {
        return new GatewayException(
                ErrorCode.SEC_001,
                "The file is not encrypted with OpenPGP; it must be both signed and encrypted (gpg --sign --encrypt).");
    }

    /**
     * What to say of a fault found inside. Damage shows there as nonsense long before the integrity check, and what
     * tampered data decrypts to must not be told to its sender, so the rest is checked first.
     */
    GatewayException explain(GatewayException inner) {
        try {
            ByteStreams.exhaust(this);
            return inner;
        } catch (IOException | GatewayException e) {
            return Refusal.of(e);
        }
    }

    @Override
    int readSome(byte[] into, int offset, int length) {
        if (damage != null) {
            throw damage;
        }
        try {
            int count = ended ? -1 : decrypted.read(into, offset, length);
            if (count < 0 && !ended) {
                Refusal.unlessAtEnd(data);
                Refusal.unlessAtEnd(file);
                ended = true;
            }
            return count;
        } catch (IOException | RuntimeException e) {
            damage = Refusal.of(e);
            throw damage;
        }
    }
}
