package io.h2h.store.payment;

import io.h2h.api.report.Status;
import io.h2h.store.Transaction;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;

/**
 * How many payments of a partner's open files are in one pending state.
 *
 * @param oldest when the first of their files arrived
 */
public record OpenCount(String partnerId, PaymentState state, long payments, Instant oldest) {
    /** Counted in the database, and only in open files, so history costs nothing. */
    public static List<OpenCount> all(Transaction tx) {
        String[] letters = Arrays.stream(PaymentState.values())
                .filter(state -> state.status() == Status.PDNG)
                .map(state -> Character.toString(state.code()))
                .toArray(String[]::new);
        return tx.list(
                """
                SELECT partner_id, ascii(letter) AS code, min(received_at) AS oldest,
                    sum(octet_length(states) - octet_length(replace(states, letter, ''))) AS payments
                FROM payment_file f,
                    LATERAL (SELECT encode(states, 'escape') COLLATE "C" AS states FROM group_state WHERE file_id = f.id OFFSET 0) s,
                    unnest(?::text[]) letter
                WHERE f.state IN ('SCREENING', 'POSTING', 'PENDING') AND strpos(states, letter) > 0 GROUP BY 1, 2""",
                row -> new OpenCount(
                        row.getString("partner_id"),
                        PaymentState.of(row.getByte("code")),
                        row.getLong("payments"),
                        Transaction.instant(row, "oldest")),
                (Object) letters);
    }
}
