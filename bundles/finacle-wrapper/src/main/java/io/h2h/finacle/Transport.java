package io.h2h.finacle;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hc.core5.http.HttpException;

/**
 * Sends a request once, over a pooled connection, within a deadline. It stands on HttpCore rather than on a full client,
 * so there is no retry, redirect or authentication replay to switch off, and the moment of the first byte is known.
 */
final class Transport implements AutoCloseable {
    interface ReplyReader<T> {
        T read(byte[] body) throws IOException;
    }

    private final Endpoint endpoint;
    private final Semaphore slots;
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
    private final ScheduledThreadPoolExecutor alarms = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "h2h-finacle-deadlines");
        thread.setDaemon(true);
        return thread;
    });

    Transport(Endpoint endpoint) {
        this.endpoint = endpoint;
        this.slots = new Semaphore(endpoint.maxConnections(), true);
        alarms.setRemoveOnCancelPolicy(true);
    }

    /** An {@link IOException} means that the core may have acted on the request. */
    <T> T call(Request request, ReplyReader<T> reader) throws NothingSent, IOException {
        long start = System.nanoTime();
        long connectBy = start + endpoint.connectTimeout().toNanos();
        takeSlot(connectBy);
        try {
            return exchange(
                    lease(connectBy),
                    request,
                    reader,
                    start + endpoint.responseTimeout().toNanos());
        } finally {
            slots.release();
        }
    }

    @Override
    public void close() {
        // No new alarm can be set, so no new request leaves; the alarms that are set still ring.
        alarms.shutdown();
        slots.acquireUninterruptibly(endpoint.maxConnections());
        idle.forEach(Connection::close);
        idle.clear();
        slots.release(endpoint.maxConnections());
    }

    private void takeSlot(long deadline) throws NothingSent {
        try {
            if (!slots.tryAcquire(deadline - System.nanoTime(), NANOSECONDS)) {
                throw new NothingSent("all " + endpoint.maxConnections() + " connections stayed busy");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new NothingSent("the caller was interrupted");
        }
    }

    private Connection lease(long deadline) throws NothingSent {
        for (Connection pooled = idle.pollFirst(); pooled != null; pooled = idle.pollFirst()) {
            if (pooled.isUsable()) {
                return pooled;
            }
            pooled.close();
        }
        Connection connection;
        try {
            connection = Connection.open(endpoint, deadline);
        } catch (IOException e) {
            throw new NothingSent("no connection: " + e);
        }
        Alarm alarm = new Alarm(connection, deadline);
        try {
            connection.handshake(deadline);
            if (alarm.stop()) {
                return connection;
            }
        } catch (IOException | RuntimeException e) {
            if (alarm.stop()) {
                connection.close();
                throw new NothingSent("the TLS handshake failed: " + e);
            }
        }
        throw new NothingSent("the connection was not ready within "
                + endpoint.connectTimeout().toMillis() + " ms");
    }

    private <T> T exchange(Connection connection, Request request, ReplyReader<T> reader, long deadline)
            throws NothingSent, IOException {
        Alarm alarm = new Alarm(connection, deadline);
        boolean understood = false;
        try {
            T reply = reader.read(connection.post(request));
            understood = true;
            return reply;
        } catch (IOException | HttpException | RuntimeException e) {
            throw new IOException(
                    alarm.stop()
                            ? "no usable reply: " + e
                            : "no whole reply within "
                                    + endpoint.responseTimeout().toMillis() + " ms",
                    e);
        } finally {
            // After a reply that was not ours, the next one on this connection might not be the next caller's.
            if (alarm.stop() && understood && connection.isKeptAlive()) {
                idle.addFirst(connection);
            } else {
                connection.close();
            }
        }
    }

    /** Closes a connection at a deadline. Socket time-outs would let a peer that drips bytes hold a call for ever. */
    private final class Alarm {
        private final AtomicBoolean decided = new AtomicBoolean();
        private final Future<?> ringing;
        private boolean stopped;

        Alarm(Connection connection, long deadline) throws NothingSent {
            Runnable ring = () -> {
                if (decided.compareAndSet(false, true)) {
                    connection.close();
                }
            };
            try {
                ringing = alarms.schedule(ring, deadline - System.nanoTime(), NANOSECONDS);
            } catch (RejectedExecutionException e) {
                connection.close();
                throw new NothingSent("the provider is stopping");
            }
        }

        /** False if it has rung. */
        boolean stop() {
            stopped |= decided.compareAndSet(false, true);
            ringing.cancel(false);
            return stopped;
        }
    }
}
