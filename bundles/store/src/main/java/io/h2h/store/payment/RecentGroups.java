package io.h2h.store.payment;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.h2h.api.report.PaymentResult;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The packed payments of frozen groups that this node has just stored. Posting and the report need them next, and a
 * frozen group never changes, so they need not come back from the database.
 */
public final class RecentGroups {
    private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 12;
    private static final Duration KEPT = Duration.ofMinutes(1);

    private final Cache<PaymentId, byte[]> groups = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MAX_BYTES)
            .<PaymentId, byte[]>weigher((first, bytes) -> bytes.length)
            .expireAfterWrite(KEPT)
            .build();

    /** One file's groups, while its transaction is open. */
    public final class Pending {
        private final Map<PaymentId, byte[]> stored = new HashMap<>();
        private long bytes;

        /** Of a large file only the first are kept. */
        public void add(PaymentId first, List<StoredPayment> payments) {
            if (bytes < MAX_BYTES / 2) {
                byte[] packed = PackedPayments.bytesOf(payments);
                stored.put(first, packed);
                bytes += packed.length;
            }
        }

        public void committed() {
            groups.putAll(stored);
        }
    }

    public List<StoredPayment> payments(Database database, long fileId, int first) {
        return find(fileId, first).orElseGet(() -> database.apart(tx -> PaymentTables.payments(tx, fileId, first)));
    }

    /** As {@link PaymentTables#results}. It is taken for the group's last use. */
    public List<PaymentResult> results(Transaction tx, long fileId, int first) {
        List<StoredPayment> payments = find(fileId, first).orElseGet(() -> PaymentTables.payments(tx, fileId, first));
        groups.invalidate(new PaymentId(fileId, first));
        return PaymentTables.results(tx, fileId, first, payments);
    }

    private Optional<List<StoredPayment>> find(long fileId, int first) {
        return Optional.ofNullable(groups.getIfPresent(new PaymentId(fileId, first)))
                .map(GroupLayout::unpackPayments);
    }
}
