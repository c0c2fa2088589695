package io.h2h.http;

import io.h2h.host.http.Body;
import io.h2h.host.http.HttpRefusal;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/** Collects a request's body as it arrives. On Unix its file has no name, so not even a crash leaves it. */
final class Spool implements Body, Closeable {
    private static final int MAX_MEMORY_BYTES = 64 << 10;
    private static final int CHUNKS_PER_TURN = 64;

    private final Request request;
    private final long maxBytes;
    private final Path directory;
    private final Allowance allowance;
    private final CompletableFuture<Body> complete = new CompletableFuture<>();
    private final ByteArrayOutputStream memory = new ByteArrayOutputStream(512);
    private @Nullable FileChannel file;
    private long size;
    private boolean closed;

    Spool(Request request, long maxBytes, Path directory, Allowance allowance) {
        this.request = request;
        this.maxBytes = maxBytes;
        this.directory = directory;
        this.allowance = allowance;
    }

    static void requireWithin(long bytes, long maxBytes) {
        if (bytes > maxBytes) {
            throw new HttpRefusal(HttpStatus.PAYLOAD_TOO_LARGE_413, "The body may have up to " + maxBytes + " bytes.");
        }
    }

    CompletableFuture<Body> fill() {
        readAvailable();
        return complete;
    }

    @Override
    public synchronized long size() {
        return size;
    }

    @Override
    public synchronized InputStream open() throws IOException {
        if (file == null) {
            return new ByteArrayInputStream(memory.toByteArray());
        }
        return new BufferedInputStream(Channels.newInputStream(file.position(0)), MAX_MEMORY_BYTES) {
            /** The file must stay for the next reader. */
            @Override
            public void close() {}
        };
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        allowance.returnSpool(size);
        if (file != null) {
            file.close();
        }
    }

    private void readAvailable() {
        try {
            requireWithin(request.getLength(), maxBytes);
            for (int i = 0; i < CHUNKS_PER_TURN; i++) {
                Content.Chunk chunk = request.read();
                if (chunk == null) {
                    request.demand(this::readAvailable);
                    return;
                }
                if (take(chunk)) {
                    complete.complete(this);
                    return;
                }
            }
            // A fast sender must not keep a thread that all partners share.
            request.getComponents().getExecutor().execute(this::readAvailable);
        } catch (IOException | RuntimeException e) {
            complete.completeExceptionally(e);
        }
    }

    private boolean take(Content.Chunk chunk) throws IOException {
        if (Content.Chunk.isFailure(chunk)) {
            throw chunk.getFailure() instanceof TimeoutException
                    ? new HttpRefusal(HttpStatus.REQUEST_TIMEOUT_408, "The body stopped arriving. Nothing was stored.")
                    : new HttpRefusal(
                            HttpStatus.BAD_REQUEST_400, "The body is cut short or badly framed. Nothing was stored.");
        }
        try {
            append(chunk.getByteBuffer());
            return chunk.isLast();
        } finally {
            chunk.release();
        }
    }

    private synchronized void append(ByteBuffer bytes) throws IOException {
        if (closed) {
            throw new IOException("The request has ended");
        }
        requireWithin(size + bytes.remaining(), maxBytes);
        allowance.takeSpool(bytes.remaining());
        size += bytes.remaining();
        if (size <= MAX_MEMORY_BYTES) {
            BufferUtil.writeTo(bytes, memory);
            return;
        }
        if (file == null) {
            file = FileChannel.open(
                    Files.createTempFile(directory, "request", ".spool"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            memory.writeTo(Channels.newOutputStream(file));
        }
        while (bytes.hasRemaining()) {
            file.write(bytes);
        }
    }
}
