package io.h2h.core.reporting;

import com.google.common.collect.Iterators;
import io.h2h.api.report.PaymentResult;
import io.h2h.core.step.Host;
import io.h2h.store.Transaction;
import io.h2h.store.payment.PaymentTables;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file's payments for its report. While one group is being written, the next is read on another thread. */
final class ResultsAhead implements Iterable<PaymentResult>, AutoCloseable {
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
        return Iterators.concat(new Iterator<Iterator<PaymentResult>>() {
            private @Nullable CompletableFuture<List<PaymentResult>> ahead = fetch(firsts);

            @Override
            public boolean hasNext() {
                return ahead != null;
            }

            @Override
            public Iterator<PaymentResult> next() {
                List<PaymentResult> group =
                        Optional.ofNullable(ahead).orElseThrow().join();
                ahead = fetch(firsts);
                return group.iterator();
            }
        });
    }

    /** Returns when no other thread uses the transaction. */
    @Override
    public synchronized void close() {
        closed = true;
    }

    private @Nullable CompletableFuture<List<PaymentResult>> fetch(Iterator<Integer> firsts) {
        if (!firsts.hasNext()) {
            return null;
        }
        int first = firsts.next();
        return CompletableFuture.supplyAsync(
                () -> read(() -> host.recent().results(snapshot, fileId, first)), host.threads());
    }

    private synchronized <T> T read(Supplier<T> query) {
        if (closed) {
            throw new IllegalStateException("A report's payments can be read only while it is written");
        }
        return query.get();
    }
}
