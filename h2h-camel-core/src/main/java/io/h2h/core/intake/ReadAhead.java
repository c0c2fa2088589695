package io.h2h.core.intake;

import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.core.step.BlockStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Reads a stream on another thread, a few blocks ahead, so that decrypting overlaps with parsing. Failures come in their place. */
final class ReadAhead extends BlockStream {
    private static final Logger LOG = LoggerFactory.getLogger(ReadAhead.class);
    private static final int BLOCK_BYTES = 128 * 1024;
    private static final int BLOCKS = 8;
    private static final Duration LONGEST_READ = Duration.ofSeconds(2);
    private static final ByteBuffer END = ByteBuffer.allocate(0);

    private final BlockingQueue<ByteBuffer> filled = new LinkedBlockingQueue<>();
    private final BlockingQueue<ByteBuffer> emptied = new LinkedBlockingQueue<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile boolean closed;
    private volatile @Nullable Throwable failure;
    private ByteBuffer current = ByteBuffer.allocate(BLOCK_BYTES).limit(0);

    ReadAhead(InputStream source, Executor threads) {
        for (int i = 1; i < BLOCKS; i++) {
            emptied.add(ByteBuffer.allocate(BLOCK_BYTES));
        }
        Map<String, String> logContext = Objects.requireNonNullElseGet(MDC.getCopyOfContextMap(), HashMap::new);
        threads.execute(() -> {
            MDC.setContextMap(logContext);
            try {
                fill(source);
            } catch (IOException | RuntimeException | Error e) {
                failure = e;
            } finally {
                MDC.clear();
                filled.add(END);
                ended.countDown();
            }
        });
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        while (length > 0 && !current.hasRemaining()) {
            if (current.capacity() == 0) {
                Throwable cause = failure;
                if (cause != null || closed) {
                    throw new IllegalStateException("The stream cannot be read on", cause);
                }
                return -1;
            }
            ByteBuffer used = current;
            current = next();
            emptied.add(used);
        }
        int count = Math.min(length, current.remaining());
        current.get(bytes, offset, count);
        return count;
    }

    /** Returns once the source is no longer being read, unless it hangs. */
    @Override
    public void close() {
        closed = true;
        emptied.add(END);
        if (!Uninterruptibles.awaitUninterruptibly(ended, LONGEST_READ)) {
            LOG.warn("A decrypting stream hangs, and its thread is left behind");
        }
    }

    private ByteBuffer next() {
        try {
            return filled.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Reading was interrupted", e);
        }
    }

    private void fill(InputStream source) throws IOException {
        int count = 0;
        while (count >= 0) {
            ByteBuffer block = Uninterruptibles.takeUninterruptibly(emptied);
            if (closed) {
                return;
            }
            block.clear();
            try {
                while (block.hasRemaining()
                        && (count = source.read(
                                        block.array(), block.arrayOffset() + block.position(), block.remaining()))
                                >= 0) {
                    block.position(block.position() + count);
                }
            } finally {
                filled.add(block.flip());
            }
        }
    }
}
