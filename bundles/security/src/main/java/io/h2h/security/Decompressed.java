package io.h2h.security;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.IntConsumer;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.bouncycastle.apache.bzip2.CBZip2InputStream;
import org.bouncycastle.bcpg.CompressionAlgorithmTags;
import org.jspecify.annotations.Nullable;

/** The packets inside a compressed packet. It ends only if nothing follows the compressed stream in that packet. */
final class Decompressed extends ChunkedInput {
    private static final int INPUT_BYTES = 16 * 1024;
    private static final int OUTPUT_BYTES = 16 * 1024;

    private final InputStream compressed;
    private final InputStream expanded;
    private final @Nullable Inflater inflater;
    private final IntConsumer meter;
    private final byte[] buffer = new byte[OUTPUT_BYTES];

    /** The meter is told of every byte that comes out. */
    Decompressed(Packet packet, IntConsumer meter) throws IOException {
        this.meter = meter;
        int algorithm = packet.requireByte();
        boolean deflated = algorithm == CompressionAlgorithmTags.ZIP || algorithm == CompressionAlgorithmTags.ZLIB;
        inflater = deflated ? new Inflater(algorithm == CompressionAlgorithmTags.ZIP) : null;
        if (inflater != null) {
            compressed = packet;
            expanded = new InflaterInputStream(packet, inflater, INPUT_BYTES);
        } else if (algorithm == CompressionAlgorithmTags.BZIP2) {
            compressed = new BufferedInputStream(packet, INPUT_BYTES) {
                // The decoder closes its input at the end, but what is left there has yet to be looked at.
                @Override
                public void close() {}
            };
            expanded = new CBZip2InputStream(compressed);
        } else if (algorithm == CompressionAlgorithmTags.UNCOMPRESSED) {
            compressed = packet;
            expanded = packet;
        } else {
            throw new GatewayException(
                    ErrorCode.SEC_005, "Compression number " + algorithm + " is not known; use ZIP, ZLIB or BZIP2.");
        }
    }

    @Override
    @Nullable
    ByteBuffer nextChunk() throws IOException {
        int count = expanded.read(buffer);
        if (count >= 0) {
            meter.accept(count);
            return ByteBuffer.wrap(buffer, 0, count);
        }
        if ((inflater != null && inflater.getRemaining() > 0) || compressed.read() >= 0) {
            throw Refusal.trailingData();
        }
        return null;
    }

    /** Frees zlib's memory, which is outside the heap. */
    @Override
    public void close() {
        if (inflater != null) {
            inflater.end();
        }
    }
}
