package io.h2h.limits;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.host.step.StepWaits;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Map;

/** Adds a file up from its groups as screening's last step sees them, since earlier steps may amend or reject. */
final class FileTotals {
    /** Only a group that an earlier step keeps waiting makes this last. */
    private static final Duration RECHECK = Duration.ofSeconds(10);

    private static final Problem COUNTING =
            new Problem(ErrorCode.SYS_005, "The file is being added up for its limits.");

    private record Progress(boolean known, long parts, long groups) {}

    private FileTotals() {}

    /** In a file of several groups, throws {@link StepWaits} until each has come once, so that they are judged in order. */
    static Map<Bucket, Sum> with(Database database, long fileId, int first, Map<Bucket, Sum> group) {
        Progress before = database.apart(tx -> tx.first(
                        """
                SELECT coalesce(bool_or(first_position = ?), false), count(*), (SELECT count(*) FROM group_state WHERE file_id = ?)
                FROM limit_file_part WHERE file_id = ?""",
                        row -> new Progress(row.getBoolean(1), row.getLong(2), row.getLong(3)),
                        first,
                        fileId,
                        fileId))
                .orElseThrow();
        if (before.groups() == 1) {
            return group;
        }
        database.run(tx -> {
            tx.beImpatient();
            tx.update("""
                INSERT INTO limit_file_part SELECT ?, ?, coalesce(array_agg(currency), '{}'), coalesce(array_agg(account), '{}'),
                    coalesce(array_agg(payments), '{}'), coalesce(array_agg(amount), '{}') FROM""" + Columns.ROWS + """
                ON CONFLICT (file_id, first_position) DO UPDATE
                SET currencies = excluded.currencies, accounts = excluded.accounts, payments = excluded.payments, amounts = excluded.amounts""", Columns.after(group, fileId, first));
        });
        if (before.parts() < before.groups()) {
            throw new StepWaits(before.known() ? RECHECK : Duration.ZERO, COUNTING);
        }
        return database.apart(tx -> Columns.read(tx, """
                SELECT ?::date AS day, u.currency, u.account, sum(u.payments) AS payments, sum(u.amount) AS amount
                FROM limit_file_part p, unnest(p.currencies, p.accounts, p.payments, p.amounts) AS u (currency, account, payments, amount)
                WHERE p.file_id = ? GROUP BY 2, 3""", LocalDate.EPOCH, fileId));
    }

    static void forgetScreened(Transaction tx) {
        tx.update("""
                DELETE FROM limit_file_part WHERE ctid IN (SELECT ctid FROM limit_file_part p
                    WHERE NOT EXISTS (SELECT FROM payment_file WHERE id = p.file_id AND state = 'SCREENING') FOR UPDATE SKIP LOCKED)""");
    }
}
