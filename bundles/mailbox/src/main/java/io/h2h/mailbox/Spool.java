package io.h2h.mailbox;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The bytes of an upload under way, written in any order. On Unix its file has no name, so not even a crash leaves it. */
final class Spool implements Closeable {
    static final String SPOILED = "A write to this file has failed, so it is not taken.";

    private static final int MAX_FRAGMENTS = 1024;

    private final Allowance allowance;
    private final FileChannel file;
    private final RangeSet<Long> written = TreeRangeSet.create();
    private long size;
    private long reservedBytes;
    private boolean spoiled;

    Spool(Path directory, Allowance allowance) throws IOException {
        this.allowance = allowance;
        this.file = FileChannel.open(Files.createTempFile(directory, "upload", ".spool"), READ, WRITE, DELETE_ON_CLOSE);
    }

    long size() {
        return size;
    }

    /** Where the last written byte ends, which is short of the size if that was announced beforehand. */
    long end() {
        return written.isEmpty() ? 0 : written.span().upperEndpoint();
    }

    void write(long offset, ByteBuffer bytes) throws IOException {
        beginChange();
        long end = offset + bytes.remaining();
        // Offsets are unsigned on the wire: a negative one is a huge one.
        reserve(offset < 0 ? offset : end);
        while (bytes.hasRemaining()) {
            file.write(bytes, end - bytes.remaining());
        }
        written.add(Range.closedOpen(offset, end));
        if (written.asRanges().size() > MAX_FRAGMENTS) {
            throw Refusal.failed("The upload is in more than " + MAX_FRAGMENTS + " separate pieces.");
        }
        size = Math.max(size, end);
        spoiled = false;
    }

    /** Bytes that this adds must still be written. */
    void resize(long newSize) throws IOException {
        beginChange();
        reserve(newSize);
        file.truncate(newSize);
        written.remove(Range.atLeast(newSize));
        size = newSize;
        spoiled = false;
    }

    /** All of the upload; refused if a part is missing. */
    InputStream read() throws IOException {
        requireUnspoiled();
        if (size > 0 && !written.encloses(Range.closedOpen(0L, size))) {
            throw Refusal.failed("Part of the file was never written. Send it again from the start.");
        }
        return Channels.newInputStream(file.position(0));
    }

    @Override
    public void close() throws IOException {
        allowance.returnSpool(reservedBytes);
        reservedBytes = 0;
        file.close();
    }

    // A change counts as failed until its last line has run.
    private void beginChange() throws Refusal {
        requireUnspoiled();
        spoiled = true;
    }

    private void requireUnspoiled() throws Refusal {
        if (spoiled) {
            throw Refusal.failed(SPOILED);
        }
    }

    private void reserve(long bytes) throws Refusal {
        if (bytes < 0 || bytes > reservedBytes) {
            allowance.growSpool(reservedBytes, bytes);
            reservedBytes = bytes;
        }
    }
}
