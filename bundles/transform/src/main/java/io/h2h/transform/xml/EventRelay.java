package io.h2h.transform.xml;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.xml.stream.XMLStreamReader;

/** Passes a parser's events to a listener, which in a large document follows a few blocks behind on its own thread. */
final class EventRelay {
    private static final int MAX_BLOCKS_BEHIND = 6;

    private final EventBlock.Listener listener;
    private final boolean inStep;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(new ThreadFactoryBuilder()
            .setNameFormat("h2h-schema")
            .setDaemon(true)
            .build());

    /** Each gives its block back, empty. */
    private final Deque<CompletableFuture<EventBlock>> behind = new ArrayDeque<>();

    private CompletableFuture<?> last = CompletableFuture.completedFuture(null);
    private EventBlock filling = new EventBlock();

    /** A listener that is {@code inStep} hears of each event at once, so its failure stops the parser at that place. */
    EventRelay(EventBlock.Listener listener, boolean inStep) {
        this.listener = listener;
        this.inStep = inStep;
    }

    /** May throw what the listener threw on an earlier event. */
    void pass(int event, XMLStreamReader parser) {
        filling.add(event, parser);
        if (inStep) {
            filling.drainTo(listener);
        } else if (filling.isFull()) {
            handOver();
        }
    }

    /** Returns when the listener has heard all, or throws its first failure. */
    void finish() {
        try {
            await(last);
        } finally {
            thread.shutdown();
        }
        filling.drainTo(listener);
    }

    private void handOver() {
        EventBlock block = filling;
        CompletableFuture<EventBlock> heard = last.thenApplyAsync(
                before -> {
                    block.drainTo(listener);
                    return block;
                },
                thread);
        last = heard;
        behind.add(heard);
        filling = behind.size() > MAX_BLOCKS_BEHIND ? await(behind.remove()) : new EventBlock();
    }

    private static <T> T await(CompletableFuture<T> hearing) {
        try {
            return hearing.join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
            throw e;
        }
    }
}
