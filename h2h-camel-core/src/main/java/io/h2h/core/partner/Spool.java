package io.h2h.core.partner;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.ByteSource;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.host.channel.Reception;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/**
 * A request's content on disk, so that the database never waits for a sender. The file is unlinked as it is opened, so
 * not even a crash leaves it behind. It has one reader at a time.
 */
final class Spool extends ByteSource implements Closeable {
    private static final int BLOCK_BYTES = 64 << 10;

    private final FileChannel file;

    Spool() throws IOException {
        file = FileChannel.open(Files.createTempFile("h2h-upload", null), READ, WRITE, DELETE_ON_CLOSE);
    }

    /** What the content throws is passed on; a disk that is full is the bank's failure, and worth another try. */
    void fill(InputStream content) throws IOException {
        byte[] block = new byte[BLOCK_BYTES];
        long size = 0;
        for (int count; (count = content.readNBytes(block, 0, block.length)) > 0; ) {
            size += count;
            if (size > Reception.MAX_FILE_BYTES) {
                throw new GatewayException(
                        ErrorCode.FILE_005, "The file is larger than " + Reception.MAX_FILE_BYTES + " bytes.");
            }
            append(ByteBuffer.wrap(block, 0, count));
        }
    }

    private void append(ByteBuffer bytes) {
        Discretion.guard(() -> {
            try {
                while (bytes.hasRemaining()) {
                    file.write(bytes);
                }
                return true;
            } catch (IOException e) {
                throw new GatewayException(ErrorCode.SYS_007, "An upload cannot be written to disk: " + e, e);
            }
        });
    }

    @Override
    public long size() throws IOException {
        return file.size();
    }

    @Override
    public InputStream openStream() throws IOException {
        return new FilterInputStream(Channels.newInputStream(file.position(0))) {
            @Override
            public void close() {
                // The file is the spool's to close.
            }
        };
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
