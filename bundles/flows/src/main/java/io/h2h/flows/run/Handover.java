package io.h2h.flows.run;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.host.step.FileParts;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Where a flow for a file sends its pieces: to the steps that follow it, and the reader. */
public final class Handover implements AutoCloseable {
    private static final int BUFFER_BYTES = 64 << 10;

    private final FileParts.Reader reader;
    private final ExecutorService threads;
    private @Nullable Appended appended;
    private long skipped;
    private String firstSkipped = "";

    public Handover(FileParts.Reader reader, ExecutorService threads) {
        this.reader = reader;
        this.threads = threads;
    }

    public void file(String name, InputStream content) {
        finish();
        reader.read(name, content);
    }

    /** Adds to the file of that name, which is read meanwhile. Another name ends it, and starts the next. */
    public void append(String name, InputStream content) {
        try {
            if (appended == null || !appended.name().equals(name)) {
                finish();
                appended = open(name);
            }
            content.transferTo(appended.out());
        } catch (IOException e) {
            // The pipe breaks when the reader has failed, and that is the cause to tell.
            finish();
            throw new UncheckedIOException(e);
        }
    }

    public void skip(String piece) {
        firstSkipped = skipped++ == 0 ? piece : firstSkipped;
    }

    /** For the trace. */
    public Optional<String> skipped() {
        return skipped == 0
                ? Optional.empty()
                : Optional.of("Skipped " + skipped + " pieces of the file; the first is " + firstSkipped);
    }

    /** Ends the file that is being appended to, and throws what its reader threw. */
    public void finish() {
        Throwable failure = end();
        if (failure != null) {
            Throwables.throwIfUnchecked(failure);
            throw new IllegalStateException(failure);
        }
    }

    /** After a failure, which what the reader makes of half a file must not hide. */
    @Override
    public void close() {
        end();
    }

    private @Nullable Throwable end() {
        Appended ending = appended;
        appended = null;
        if (ending == null) {
            return null;
        }
        Throwable failure = null;
        try (Pipe.SinkChannel sink = ending.sink()) {
            if (sink.isOpen()) {
                ending.out().flush();
            }
        } catch (IOException e) {
            failure = e;
        }
        try {
            Uninterruptibles.getUninterruptibly(ending.reading());
            return failure;
        } catch (ExecutionException e) {
            return e.getCause();
        }
    }

    private Appended open(String name) throws IOException {
        Pipe pipe = Pipe.open();
        Future<?> reading = threads.submit(() -> {
            try (InputStream content = Channels.newInputStream(pipe.source())) {
                reader.read(name, content);
                return true;
            }
        });
        return new Appended(
                name,
                pipe.sink(),
                new BufferedOutputStream(Channels.newOutputStream(pipe.sink()), BUFFER_BYTES),
                reading);
    }

    private record Appended(String name, Pipe.SinkChannel sink, OutputStream out, Future<?> reading) {}
}
