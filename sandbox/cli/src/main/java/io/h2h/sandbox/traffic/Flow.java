package io.h2h.sandbox.traffic;

import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.Closeable;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** Sends files on one channel, at a steady pace, without waiting for their answers. */
public final class Flow implements Closeable {
    private static final double BAD_PERCENT = 5;

    private final Sender sender;
    private final Pace pace;
    private final Random random;
    private final CompletableFuture<Void> sending;
    private volatile boolean stopping;

    /**
     * How often files go, and how many payments they have.
     *
     * @param smallUpTo the most payments in a small file
     * @param largeEvery one in so many files has {@code largeCount} payments instead
     */
    public record Pace(Duration interval, int smallUpTo, int largeEvery, int largeCount) {}

    /** Starts at once. */
    public Flow(Sender sender, Pace pace, long seed) {
        this.sender = sender;
        this.pace = pace;
        random = new Random(seed);
        sending = CompletableFuture.runAsync(this::sendUntilStopped, work -> new Thread(work, "flow").start());
    }

    public Sender sender() {
        return sender;
    }

    /** Lets the file in hand go, and sends no more. */
    @Override
    public void close() {
        stopping = true;
        sending.join();
    }

    private void sendUntilStopped() {
        for (int number = 1; !stopping; number++) {
            long start = System.nanoTime();
            int count = number % pace.largeEvery() == 0 ? pace.largeCount() : 1 + random.nextInt(pace.smallUpTo());
            sender.send(
                    random.nextBoolean() ? PaymentFile.PAIN001 : PaymentFile.CSV,
                    new GeneratedPayments(
                            random.nextLong(),
                            count,
                            BAD_PERCENT,
                            GeneratedPayments.References.ASCENDING,
                            SandboxBank.today()));
            LockSupport.parkNanos(pace.interval().toNanos() - (System.nanoTime() - start));
        }
    }
}
