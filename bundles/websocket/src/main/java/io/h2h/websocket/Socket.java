package io.h2h.websocket;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.OpCode;

/** One WebSocket, with sends that block, so that nothing queues behind a slow reader. */
final class Socket implements FrameHandler {
    private static final Duration FAREWELL = Duration.ofSeconds(1);

    private final CompletableFuture<CoreSession> opened = new CompletableFuture<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Consumer<Socket> onOpen;
    private volatile long heardAt = System.nanoTime();

    Socket(Consumer<Socket> onOpen) {
        this.onOpen = onOpen;
    }

    @Override
    public void onOpen(CoreSession session, Callback callback) {
        opened.complete(session);
        callback.succeeded();
        session.demand();
        onOpen.accept(this);
    }

    @Override
    public void onFrame(Frame frame, Callback callback) {
        heardAt = System.nanoTime();
        Callback next = Callback.from(
                () -> {
                    callback.succeeded();
                    session().demand();
                },
                callback::failed);
        switch (frame.getOpCode()) {
            case OpCode.CLOSE -> callback.succeeded();
            case OpCode.PONG -> next.succeeded();
            case OpCode.PING -> session().sendFrame(new Frame(OpCode.PONG, frame.getPayload()), next, false);
            default -> {
                callback.succeeded();
                startToClose(Ending.NOT_A_LISTENER);
            }
        }
    }

    @Override
    public void onError(Throwable cause, Callback callback) {
        callback.succeeded();
    }

    @Override
    public void onClosed(CloseStatus status, Callback callback) {
        closed.countDown();
        callback.succeeded();
    }

    boolean isOpen() {
        return closed.getCount() > 0;
    }

    Duration silence() {
        return Duration.ofNanos(System.nanoTime() - heardAt);
    }

    void ping() {
        session().sendFrame(new Frame(OpCode.PING), Callback.NOOP, false);
    }

    /** False if the network has not taken them all in time. */
    boolean send(List<String> messages, Duration patience) {
        CoreSession session = session();
        messages.forEach(text -> session.sendFrame(new Frame(OpCode.TEXT, text), Callback.NOOP, true));
        Callback.Completable sent = new Callback.Completable();
        session.flush(sent);
        try {
            Uninterruptibles.getUninterruptibly(sent, patience);
            return true;
        } catch (ExecutionException | TimeoutException e) {
            return false;
        }
    }

    void startToClose(Ending ending) {
        session().close(ending.code, ending.reason, Callback.NOOP);
    }

    /** Cuts the connection if the peer does not answer. */
    void close(Ending ending) {
        if (isOpen()) {
            startToClose(ending);
            if (!Uninterruptibles.awaitUninterruptibly(closed, FAREWELL)) {
                cut();
            }
        }
    }

    void cut() {
        session().abort();
    }

    private CoreSession session() {
        return opened.join();
    }
}
