package io.h2h.security;

import com.google.common.primitives.Bytes;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import org.bouncycastle.bcpg.PacketTags;
import org.jspecify.annotations.Nullable;

/** Decrypted data, version 1, without its random prefix and its integrity packet. It ends only if that packet fits. */
final class IntegrityStream extends ChunkedInput {
    private static final int HASH_BYTES = 20;
    private static final int PACKET_BYTES = 2 + HASH_BYTES;

    private final InputStream decrypted;
    private final JdkDigest digest = JdkDigest.forIntegrity();
    private final byte[] buffer = new byte[16 * 1024];
    private final byte[] tail;

    IntegrityStream(InputStream decrypted, int blockBytes) throws IOException {
        this.decrypted = decrypted;
        // The prefix's repeated bytes are not compared: telling a sender the result would leak plaintext.
        byte[] prefix = decrypted.readNBytes(blockBytes + 2);
        digest.write(prefix, 0, prefix.length);
        tail = decrypted.readNBytes(PACKET_BYTES);
        if (tail.length < PACKET_BYTES) {
            throw new EOFException("The encrypted data has no room for an integrity packet");
        }
    }

    @Override
    @Nullable
    ByteBuffer nextChunk() throws IOException {
        System.arraycopy(tail, 0, buffer, 0, PACKET_BYTES);
        int count = decrypted.readNBytes(buffer, PACKET_BYTES, buffer.length - PACKET_BYTES);
        if (count == 0) {
            verify();
            return null;
        }
        System.arraycopy(buffer, count, tail, 0, PACKET_BYTES);
        digest.write(buffer, 0, count);
        return ByteBuffer.wrap(buffer, 0, count);
    }

    private void verify() {
        byte[] header = {(byte) (0xC0 | PacketTags.MOD_DETECTION_CODE), HASH_BYTES};
        digest.write(header, 0, header.length);
        if (!MessageDigest.isEqual(Bytes.concat(header, digest.getDigest()), tail)) {
            throw new GatewayException(
                    ErrorCode.SEC_005, "The file fails its integrity check: it was changed after it was encrypted.");
        }
    }
}
