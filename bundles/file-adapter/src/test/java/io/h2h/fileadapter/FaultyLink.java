package io.h2h.fileadapter;

import io.h2h.sandbox.sshd.OpenSshServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** A loopback relay in front of a test's server, which can drop connections or freeze after a number of bytes. */
final class FaultyLink implements AutoCloseable {
    final AtomicInteger connectionsToDrop = new AtomicInteger();
    final AtomicInteger accepted = new AtomicInteger();

    private final AtomicLong bytesUntilFreeze = new AtomicLong(Long.MAX_VALUE);
    private final CountDownLatch thaw = new CountDownLatch(1);
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getByName(OpenSshServer.HOST));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final int serverPort;

    FaultyLink(int serverPort) throws IOException {
        this.serverPort = serverPort;
        threads.submit(this::accept);
    }

    String port() {
        return Integer.toString(listener.getLocalPort());
    }

    void freezeAfter(long bytes) {
        bytesUntilFreeze.set(bytes);
    }

    boolean isFrozen() {
        return bytesUntilFreeze.get() < 0;
    }

    void thaw() {
        bytesUntilFreeze.set(Long.MAX_VALUE);
        thaw.countDown();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private Void accept() throws IOException {
        while (true) {
            Socket client = listener.accept();
            accepted.incrementAndGet();
            if (connectionsToDrop.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                client.close();
            } else {
                Socket server = new Socket(OpenSshServer.HOST, serverPort);
                threads.submit(() -> relay(client, server));
                threads.submit(() -> relay(server, client));
            }
        }
    }

    private Void relay(Socket from, Socket to) throws IOException, InterruptedException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            byte[] buffer = new byte[16 << 10];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                if (bytesUntilFreeze.addAndGet(-count) < 0) {
                    thaw.await();
                }
                to.getOutputStream().write(buffer, 0, count);
            }
        }
        return null;
    }
}
