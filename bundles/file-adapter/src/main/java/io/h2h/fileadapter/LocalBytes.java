package io.h2h.fileadapter;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.h2h.api.report.ReportFile;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A known number of bytes on this machine's disk. Reading them gives all, or fails: it never ends early. */
final class LocalBytes implements Closeable {
    private final FileChannel file;
    private final long length;

    private LocalBytes(FileChannel file, long length) {
        this.file = file;
        this.length = length;
    }

    static LocalBytes startOf(Path path, long length) throws IOException {
        return new LocalBytes(FileChannel.open(path, READ, NOFOLLOW_LINKS), length);
    }

    /** Copies to a temporary file. On Unix that loses its name at once, so not even a crash leaves it behind. */
    static LocalBytes spool(ReportFile.Content content) throws IOException {
        FileChannel file = FileChannel.open(Files.createTempFile("h2h-spool", null), READ, WRITE, DELETE_ON_CLOSE);
        try {
            copy(content, file);
            return new LocalBytes(file, file.size());
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Leaves the file open. */
    static void copy(ReportFile.Content content, FileChannel file) throws IOException {
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(file), 64 << 10);
        content.writeTo(out);
        out.flush();
    }

    long length() {
        return length;
    }

    /** A stream from the first byte. It needs no closing of its own. */
    InputStream open() {
        return new BufferedInputStream(new Cursor());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private final class Cursor extends InputStream {
        private long position;

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] target, int offset, int wanted) throws IOException {
            if (position == length) {
                return -1;
            }
            int count = file.read(ByteBuffer.wrap(target, offset, (int) Math.min(wanted, length - position)), position);
            if (count < 0) {
                throw new EOFException("the file shrank while it was read");
            }
            position += count;
            return count;
        }

        @Override
        public long skip(long wanted) {
            long count = Math.max(0, Math.min(wanted, length - position));
            position += count;
            return count;
        }
    }
}
