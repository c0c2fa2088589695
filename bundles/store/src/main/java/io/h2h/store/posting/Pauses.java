package io.h2h.store.posting;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.store.Transaction;
import io.h2h.store.work.WorkQueue;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Operators' pauses of posting, for one partner or for all. */
public final class Pauses {
    public static final String ALL = "";

    /** The partner is {@link #ALL} for a pause of all posting. */
    public record Pause(String partnerId, String actor, String reason, Instant since) {}

    private Pauses() {}

    /** False if it was paused already. */
    public static boolean pause(Transaction tx, String partnerId, String actor, String reason) {
        return tx.update("INSERT INTO posting_pause VALUES (?, ?, ?) ON CONFLICT DO NOTHING", partnerId, actor, reason)
                > 0;
    }

    /** False if it was not paused. */
    public static boolean resume(Transaction tx, String partnerId) {
        WorkQueue.wakePostings(tx);
        return tx.update("DELETE FROM posting_pause WHERE partner_id = ?", partnerId) > 0;
    }

    public static List<Pause> all(Transaction tx) {
        return tx.list(
                "SELECT * FROM posting_pause ORDER BY partner_id",
                row -> new Pause(
                        row.getString("partner_id"),
                        row.getString("actor"),
                        row.getString("reason"),
                        Transaction.instant(row, "since")));
    }

    static Optional<Problem> of(Transaction tx, String partnerId) {
        return tx.first(
                "SELECT actor, reason FROM posting_pause WHERE partner_id IN ('', ?) ORDER BY partner_id",
                row -> new Problem(
                        ErrorCode.FIN_009,
                        ("Posting was paused by " + row.getString(1) + ". " + row.getString(2)).strip()),
                partnerId);
    }
}
