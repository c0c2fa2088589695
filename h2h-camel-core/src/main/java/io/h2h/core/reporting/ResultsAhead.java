package io.h2h.core.reporting;

import com.google.common.collect.Iterators;
import io.h2h.api.report.PaymentResult;
import io.h2h.core.step.Host;
import io.h2h.store.Transaction;
import io.h2h.store.payment.PaymentTables;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A file's payments for its report. While one group is being written, the next are read on another thread. */
final class ResultsAhead implements Iterable<PaymentResult>, AutoCloseable {
    private static final int GROUPS_AHEAD = 3;

    private final Transaction snapshot;
    private final long fileId;
    private final Host host;
    private boolean closed;

    ResultsAhead(Transaction snapshot, long fileId, Host host) {
        this.snapshot = snapshot;
        this.fileId = fileId;
        this.host = host;
    }

    @Override
    public Iterator<PaymentResult> iterator() {
        Iterator<Integer> firsts =
                read(() -> PaymentTables.groups(snapshot, fileId)).iterator();
        Deque<Supplier<List<PaymentResult>>> ahead = new ArrayDeque<>();
        if (firsts.hasNext()) {
            // Nothing can be written before the first group, so it needs no other thread.
            ahead.add(group(firsts.next()));
        }
        return Iterators.concat(new Iterator<Iterator<PaymentResult>>() {
            @Override
            public boolean hasNext() {
                return !ahead.isEmpty();
            }

            @Override
            public Iterator<PaymentResult> next() {
                List<PaymentResult> group = ahead.remove().get();
                while (ahead.size() < GROUPS_AHEAD && firsts.hasNext()) {
                    ahead.add(CompletableFuture.supplyAsync(group(firsts.next()), host.threads())::join);
                }
                return group.iterator();
            }
        });
    }

    /** Returns when no other thread uses the transaction. */
    @Override
    public synchronized void close() {
        closed = true;
    }

    private Supplier<List<PaymentResult>> group(int first) {
        return () -> read(() -> host.recent().results(snapshot, fileId, first));
    }

    private synchronized <T> T read(Supplier<T> query) {
        if (closed) {
            throw new IllegalStateException("A report's payments can be read only while it is written");
        }
        return query.get();
    }
}
