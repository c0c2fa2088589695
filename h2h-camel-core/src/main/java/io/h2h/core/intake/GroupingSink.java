package io.h2h.core.intake;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.format.DeclaredTotals;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.store.file.MessageIdentity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a reader's payments into groups. Each full group is checked on a second thread and stored on a third, in
 * order and a few behind the reader, so that parsing and checking overlap with the database.
 */
final class GroupingSink implements PaymentSink {
    private static final long MAX_PAYMENTS = 5_000_000;
    private static final int MAX_GROUPS_BEHIND = 3;

    private final ControlTotals totals = new ControlTotals();
    private final Deque<CompletableFuture<Void>> behind = new ArrayDeque<>();
    private final String fileId;
    private final int groupSize;
    private final Executor threads;
    private final Function<PaymentGroup, Runnable> handler;
    private volatile boolean abandoned;
    private volatile CompletableFuture<?> lastChecked = CompletableFuture.completedFuture(null);
    private volatile CompletableFuture<Void> last = CompletableFuture.completedFuture(null);
    private List<PaymentEntry> filling = new ArrayList<>();
    private MessageIdentity message = MessageIdentity.UNKNOWN;
    private @Nullable MessageIdentity firstPart;

    GroupingSink(String fileId, int groupSize, Executor threads, Function<PaymentGroup, Runnable> handler) {
        this.fileId = fileId;
        this.groupSize = groupSize;
        this.threads = threads;
        this.handler = handler;
    }

    @Override
    public void identify(String messageName, String messageId) {
        message = new MessageIdentity(messageName, messageId.strip());
    }

    @Override
    public void declareFile(DeclaredTotals declared) {
        totals.declareFile(declared);
    }

    @Override
    public void startBatch(String batchId, DeclaredTotals declared) {
        totals.startBatch(batchId, declared);
    }

    @Override
    public void accept(Payment payment) {
        add(payment);
    }

    @Override
    public void reject(Payment payment, Problem reason) {
        add(payment).reject(reason);
    }

    MessageIdentity message() {
        return firstPart == null ? message : firstPart;
    }

    /** Proves the totals of a file inside the file, and returns its message id. The first part names the whole. */
    String endPart(long countBefore) {
        totals.endPart(countBefore);
        firstPart = message();
        String messageId = message.id();
        message = MessageIdentity.UNKNOWN;
        return messageId;
    }

    ControlTotals totals() {
        return totals;
    }

    /** Handles the last group, and throws what any group's handling threw. */
    void finish() {
        await(lastChecked);
        Runnable store = filling.isEmpty() ? () -> {} : handler.apply(new PaymentGroup(filling));
        await(last);
        store.run();
    }

    /** Takes no more groups, even from a reader that was given up, and waits until no other thread uses the transaction. */
    void abandon() {
        abandoned = true;
        last.exceptionally(failure -> null).join();
    }

    private PaymentEntry add(Payment payment) {
        if (totals.count() == MAX_PAYMENTS) {
            throw new GatewayException(ErrorCode.FILE_005, "The file holds more than " + MAX_PAYMENTS + " payments.");
        }
        if (filling.size() == groupSize) {
            handOver();
        }
        PaymentEntry entry = new PaymentEntry(fileId, (int) totals.count(), payment);
        totals.add(payment);
        filling.add(entry);
        return entry;
    }

    private void handOver() {
        if (abandoned) {
            throw new IllegalStateException("This intake has ended");
        }
        PaymentGroup group = new PaymentGroup(filling);
        filling = new ArrayList<>(groupSize);
        CompletableFuture<Runnable> checked = lastChecked.thenApplyAsync(before -> handler.apply(group), threads);
        lastChecked = checked;
        last = last.thenAcceptBothAsync(checked, (before, store) -> store.run(), threads);
        behind.add(last);
        if (behind.size() > MAX_GROUPS_BEHIND) {
            await(behind.remove());
        }
    }

    private static void await(CompletableFuture<?> handling) {
        try {
            handling.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
