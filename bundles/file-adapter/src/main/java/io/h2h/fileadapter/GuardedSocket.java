package io.h2h.fileadapter;

import com.jcraft.jsch.SocketFactory;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection's socket, which is closed when the server takes too long or says too much. SSH's own time-outs do not
 * cover a blocked write, or a server that answers keep-alives while its SFTP process hangs. Closing covers all.
 */
final class GuardedSocket implements SocketFactory {
    private static final Logger LOG = LoggerFactory.getLogger(GuardedSocket.class);

    private final Socket socket = new Socket();
    private final ScheduledExecutorService timer;
    private final AtomicReference<@Nullable String> closedBecause = new AtomicReference<>();
    private final AtomicLong allowedBytes = new AtomicLong(Long.MAX_VALUE);
    private @Nullable Future<?> alarm;

    GuardedSocket(ScheduledExecutorService timer) {
        this.timer = timer;
    }

    /** Replaces the deadline. */
    synchronized void closeAfter(Duration time, String reason) {
        cancelAlarm();
        if (closedBecause.get() == null) {
            alarm = timer.schedule(() -> close(reason), time.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    /** How much the server may send from now on. */
    void allow(long bytes) {
        allowedBytes.set(bytes);
    }

    synchronized void close(String reason) {
        closedBecause.compareAndSet(null, reason);
        cancelAlarm();
        try {
            socket.close();
        } catch (IOException e) {
            LOG.debug("A socket did not close cleanly", e);
        }
    }

    /** Why this side closed the socket, if it did. */
    Optional<String> closedBecause() {
        return Optional.ofNullable(closedBecause.get());
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        socket.connect(new InetSocketAddress(host, port));
        return socket;
    }

    @Override
    public InputStream getInputStream(Socket connected) throws IOException {
        return new FilterInputStream(connected.getInputStream()) {
            @Override
            public int read(byte[] target, int offset, int wanted) throws IOException {
                int count = in.read(target, offset, wanted);
                if (allowedBytes.addAndGet(-Math.max(count, 0)) < 0) {
                    GuardedSocket.this.close("sent a listing that is over the limit");
                }
                return count;
            }
        };
    }

    @Override
    public OutputStream getOutputStream(Socket connected) throws IOException {
        return connected.getOutputStream();
    }

    private void cancelAlarm() {
        if (alarm != null) {
            alarm.cancel(false);
        }
    }
}
