package io.h2h.transform.xlsx;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Counts the memory that one workbook holds. Large ones take turns, so that together they cannot fill the heap. */
final class Room implements AutoCloseable {
    private static final long SMALL_BYTES = 2L << 20;
    private static final int PATIENCE_SECONDS = 30;

    private final Semaphore turn;
    private long heldBytes;
    private boolean hasTurn;

    Room(Semaphore turn) {
        this.turn = turn;
    }

    /** A failure here is not the file's fault, so the file waits and is read again. */
    void take(long bytes) throws IOException {
        heldBytes += bytes;
        if (hasTurn || heldBytes <= SMALL_BYTES) {
            return;
        }
        try {
            hasTurn = turn.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        if (!hasTurn) {
            throw new IOException("Another large workbook is being read");
        }
    }

    @Override
    public void close() {
        if (hasTurn) {
            turn.release();
        }
    }
}
