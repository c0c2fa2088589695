package io.h2h.host.step;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.util.UUID;

/** Computes the key by which a repeated file is known. */
public final class ContentKey {
    private final Hasher hasher = Hashing.murmur3_128().newHasher();

    /** Carriage returns are left out: OpenPGP's text mode changes line ends, and the file is still the same. */
    public void add(byte[] bytes, int offset, int length) {
        int start = offset;
        for (int i = offset; i < offset + length; i++) {
            if (bytes[i] == '\r') {
                hasher.putBytes(bytes, start, i - start);
                start = i + 1;
            }
        }
        hasher.putBytes(bytes, start, offset + length - start);
    }

    /** Call it once. */
    public UUID finish() {
        ByteBuffer hash = ByteBuffer.wrap(hasher.hash().asBytes());
        return new UUID(hash.getLong(), hash.getLong());
    }
}
