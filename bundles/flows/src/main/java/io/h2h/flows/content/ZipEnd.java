package io.h2h.flows.content;

import com.google.common.io.ByteStreams;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.ZipException;

/**
 * Remembers the end of a zip as it streams by. The JDK's reader takes a cut or damage between two entries for the end
 * of the archive, and only the count in the last record shows that files are missing.
 */
final class ZipEnd extends FilterInputStream {
    private static final int SIGNATURE = 0x06054b50;
    private static final int RECORD_BYTES = 22;
    private static final int COUNT_AT = 10;
    private static final int COUNT_IN_ZIP64 = 0xFFFF;
    private static final int TAIL_BYTES = RECORD_BYTES + 0xFFFF;
    private static final long MAX_LISTING_BYTES = 64L << 20;

    private final ByteBuffer tail = ByteBuffer.allocate(3 * TAIL_BYTES).order(ByteOrder.LITTLE_ENDIAN);

    ZipEnd(InputStream zip) {
        super(zip);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int read = in.read(bytes, offset, Math.min(length, TAIL_BYTES));
        if (read > tail.remaining()) {
            tail.flip().position(tail.limit() - TAIL_BYTES).compact();
        }
        tail.put(bytes, offset, Math.max(read, 0));
        return read;
    }

    void requireListing(int entries) throws IOException {
        ByteStreams.exhaust(ByteStreams.limit(this, MAX_LISTING_BYTES));
        for (int at = tail.position() - RECORD_BYTES; at >= 0; at--) {
            if (tail.getInt(at) == SIGNATURE) {
                int listed = Short.toUnsignedInt(tail.getShort(at + COUNT_AT));
                if (listed != entries && listed != COUNT_IN_ZIP64) {
                    throw new ZipException("it lists " + listed + " entries, and " + entries + " can be read");
                }
                return;
            }
        }
        if (entries == 0) {
            throw Values.malformed("The file is not a zip.");
        }
        throw new ZipException("its list of entries is missing");
    }
}
