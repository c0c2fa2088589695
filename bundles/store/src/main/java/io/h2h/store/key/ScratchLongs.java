package io.h2h.store.key;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/** An array of longs that grows. Past an allowance it lies in mapped temporary files, so the heap stays flat. */
final class ScratchLongs {
    private static final int SEGMENT_BITS = 20;
    private static final int SEGMENT = 1 << SEGMENT_BITS;
    private static final int ZEROS_PER_WRITE = 1 << 16;

    private final int heapLongs;
    private LongBuffer[] segments = {LongBuffer.allocate(0)};
    private long capacity;

    ScratchLongs(int heapLongs, long size) {
        this.heapLongs = heapLongs;
        growTo(size);
    }

    long get(long index) {
        return segments[(int) (index >>> SEGMENT_BITS)].get((int) index & (SEGMENT - 1));
    }

    void set(long index, long value) {
        segments[(int) (index >>> SEGMENT_BITS)].put((int) index & (SEGMENT - 1), value);
    }

    /** What is new is zero. */
    void growTo(long size) {
        if (capacity < size && capacity < SEGMENT) {
            int longs = (int) Math.min(SEGMENT, Math.max(size, 2 * capacity));
            LongBuffer larger = longs <= heapLongs ? LongBuffer.allocate(longs) : mapped(longs);
            segments[0] = larger.put(0, segments[0], 0, (int) capacity);
            capacity = longs;
        }
        while (capacity < size) {
            LongBuffer[] more = Arrays.copyOf(segments, segments.length + 1);
            more[segments.length] = mapped(SEGMENT);
            segments = more;
            capacity += SEGMENT;
        }
    }

    /** The file has no name by the time it is used, and its space is freed with the buffer. */
    private static LongBuffer mapped(int longs) {
        long bytes = (long) longs * Long.BYTES;
        try (FileChannel file = FileChannel.open(
                Files.createTempFile("h2h-keys", ""),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            // A full disk must fail here: in a page that was never written it would be a fault in the middle of an
            // update.
            ByteBuffer zeros = ByteBuffer.allocate((int) Math.min(bytes, ZEROS_PER_WRITE));
            while (file.position() < bytes) {
                file.write(zeros.clear());
            }
            return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes)
                    .order(ByteOrder.nativeOrder())
                    .asLongBuffer();
        } catch (IOException e) {
            throw new GatewayException(
                    ErrorCode.SYS_004,
                    "The index of duplicate keys has no room in the temporary folder: " + e.getMessage(),
                    e);
        }
    }
}
