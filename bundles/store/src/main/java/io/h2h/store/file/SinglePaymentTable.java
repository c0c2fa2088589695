package io.h2h.store.file;

import com.google.common.hash.HashCode;
import io.h2h.store.Transaction;
import io.h2h.store.payment.PaymentId;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The idempotency keys of single payments. A key lasts as long as its payment's file. */
public final class SinglePaymentTable {
    /** A key's first use. */
    public record Use(
            String key,
            HashCode digest,
            PaymentId payment,
            @Nullable String correlationId) {}

    private SinglePaymentTable() {}

    /** The uses of any of these keys. Until the transaction ends, no other can add one for the partner. */
    public static List<Use> lock(Transaction tx, String partnerId, Collection<String> keys) {
        tx.beImpatient();
        tx.beDurable();
        tx.lockForNext("single/" + partnerId);
        return tx.list(
                """
                SELECT s.* FROM unnest(?::text[]) asked (key),
                LATERAL (SELECT * FROM single_payment WHERE partner_id = ? AND key = asked.key LIMIT 1) s""",
                row -> new Use(
                        row.getString("key"),
                        HashCode.fromBytes(row.getBytes("digest")),
                        new PaymentId(row.getLong("file_id"), row.getInt("position")),
                        row.getString("correlation_id")),
                keys.toArray(String[]::new),
                partnerId);
    }

    /** All are of one file. */
    public static void add(Transaction tx, String partnerId, List<Use> uses) {
        tx.later(
                """
                INSERT INTO single_payment (partner_id, file_id, key, digest, position, correlation_id)
                SELECT ?, ?, * FROM unnest(?::text[], ?::bytea[], ?::int[], ?::text[])""",
                partnerId,
                uses.get(0).payment().fileId(),
                uses.stream().map(Use::key).toArray(String[]::new),
                uses.stream().map(use -> use.digest().asBytes()).toArray(byte[][]::new),
                uses.stream().mapToInt(use -> use.payment().position()).toArray(),
                uses.stream().map(Use::correlationId).toArray(String[]::new));
    }
}
