package io.h2h.mailbox;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousChannelGroup;
import java.nio.channels.AsynchronousSocketChannel;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.sshd.common.PropertyResolver;
import org.apache.sshd.common.io.IoHandler;
import org.apache.sshd.common.io.nio2.Nio2CompletionHandler;
import org.apache.sshd.common.io.nio2.Nio2Service;
import org.apache.sshd.common.io.nio2.Nio2Session;
import org.apache.sshd.core.CoreModuleProperties;

/**
 * SSHD's transport for sockets that somebody else accepted. Their channel group is the whole JVM's, and is never given a
 * callback or a time-out: it would start threads for those from our stack, which then hold this bundle's class loader.
 */
final class HandedSockets extends Nio2Service {
    /** SSHD insists on a group, though no socket ever joins it. */
    HandedSockets(PropertyResolver server, IoHandler ssh, AsynchronousChannelGroup unused, ExecutorService threads) {
        super(server, ssh, unused, threads);
    }

    void adopt(AsynchronousSocketChannel socket) throws Exception {
        Connection connection = new Connection(setSocketOptions(socket));
        getIoHandler().sessionCreated(connection);
        mapSession(connection);
        if (connection.isClosing()) {
            unmapSession(connection.getId());
        } else {
            connection.startReading();
        }
    }

    private final class Connection extends Nio2Session {
        Connection(AsynchronousSocketChannel socket) throws IOException {
            super(
                    HandedSockets.this,
                    propertyResolver,
                    HandedSockets.this.getIoHandler(),
                    socket,
                    socket.getLocalAddress());
        }

        @Override
        protected void doReadCycle(ByteBuffer buffer, Nio2CompletionHandler<Integer, Object> completion) {
            transfer(() -> getSocket().read(buffer.clear()).get(), completion);
        }

        @Override
        protected void doWriteCycle(ByteBuffer buffer, Nio2CompletionHandler<Integer, Object> completion) {
            long limitMillis = CoreModuleProperties.NIO2_MIN_WRITE_TIMEOUT
                    .getRequired(propertyResolver)
                    .toMillis();
            transfer(() -> getSocket().write(buffer).get(limitMillis, TimeUnit.MILLISECONDS), completion);
        }

        private void transfer(Callable<Integer> bytes, Nio2CompletionHandler<Integer, Object> completion) {
            try {
                getExecutorService().execute(() -> {
                    try {
                        completion.completed(bytes.call(), null);
                    } catch (ExecutionException e) {
                        completion.failed(e.getCause(), null);
                    } catch (Exception e) {
                        completion.failed(e, null);
                    }
                });
            } catch (RejectedExecutionException e) {
                completion.failed(e, null);
            }
        }
    }
}
