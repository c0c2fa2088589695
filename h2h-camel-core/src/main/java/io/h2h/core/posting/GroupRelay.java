package io.h2h.core.posting;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** Runs the posting steps on one group after another, starting each just before the one ahead runs out of payments. */
final class GroupRelay {
    private static final int MOST_AT_ONCE = 3;

    private record Started(GroupPostings group, CompletableFuture<?> ended) {}

    private final PostingRun run;
    private final Consumer<GroupPostings> steps;
    private final Deque<Started> started = new ArrayDeque<>();
    private boolean allSent = true;
    private @Nullable Throwable failure;

    GroupRelay(PostingRun run, Consumer<GroupPostings> steps) {
        this.run = run;
        this.steps = steps;
    }

    /** Waits for the group's turn. False if it will not come. The last group needs no thread of its own. */
    boolean start(GroupPostings group, boolean last) {
        if (!started.isEmpty()) {
            started.getLast().group().awaitRunningOut();
        }
        while (started.size() == MOST_AT_ONCE
                || (!started.isEmpty() && started.element().ended().isDone())) {
            joinOldest();
        }
        if (!allSent || run.isBarred(group.first()) || !run.mayGoOn()) {
            return false;
        }
        Map<String, String> logContext = MDC.getCopyOfContextMap();
        started.add(new Started(
                group,
                last
                        ? CompletableFuture.runAsync(() -> post(group), Runnable::run)
                        : CompletableFuture.runAsync(
                                () -> postWith(logContext, group), run.host().threads())));
        return true;
    }

    /** Waits for all groups, and throws what the earliest of them threw. True if they have sent all that is due. */
    boolean finish() {
        while (!started.isEmpty()) {
            joinOldest();
        }
        if (failure instanceof RuntimeException e) {
            throw e;
        }
        if (failure instanceof Error e) {
            throw e;
        }
        run.throwIfStopped();
        return allSent;
    }

    private void postWith(@Nullable Map<String, String> logContext, GroupPostings group) {
        MDC.setContextMap(logContext == null ? Map.of() : logContext);
        try {
            post(group);
        } finally {
            MDC.clear();
        }
    }

    private void post(GroupPostings group) {
        try {
            steps.accept(group);
        } catch (RuntimeException | Error e) {
            run.barFrom(group.first());
            throw e;
        } finally {
            group.runOut();
        }
    }

    private void joinOldest() {
        Started oldest = started.remove();
        try {
            oldest.ended().join();
            allSent &= oldest.group().allSent();
        } catch (CompletionException e) {
            allSent = false;
            failure = failure == null ? e.getCause() : failure;
        }
    }
}
