package io.h2h.search;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Problem;
import io.h2h.host.operator.Today.Cause;
import io.h2h.host.operator.Today.Stuck;
import io.h2h.host.operator.Today.Waiting;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.GroupStates;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is stuck, and why: work that rests, and payments that wait for people. */
final class WaitingFiles {

    private static final String WAITING = """
            WITH waiting AS (
                SELECT DISTINCT ON (file_id, wait_kind) file_id, wait_kind AS cause, wait_code, wait_detail
                FROM work WHERE wait_code IS NOT NULL AND wait_kind IS NOT NULL
                UNION ALL
                SELECT f.id, c.cause, NULL, NULL
                FROM payment_file f, (VALUES ('HELD', 'H'::bytea), ('IN_DOUBT', 'D')) c (cause, letter)
                WHERE f.state IN ('SCREENING', 'POSTING', 'PENDING')
                    AND EXISTS (SELECT FROM group_state WHERE file_id = f.id AND position(c.letter IN states) > 0 OFFSET 0))
            SELECT w.*, f.partner_id, f.name, f.received_at
            FROM (SELECT *, count(*) OVER (PARTITION BY cause) AS files,
                    row_number() OVER (PARTITION BY cause ORDER BY file_id) AS place FROM waiting) w
            JOIN payment_file f ON f.id = w.file_id WHERE place <= ?""";

    private record Row(
            long fileId,
            String partnerId,
            String name,
            Instant receivedAt,
            Cause cause,
            @Nullable Problem reason,
            long files) {}

    private WaitingFiles() {}

    static Stuck read(Transaction tx, int limit) {
        List<Row> rows = tx.list(
                WAITING,
                row -> new Row(
                        row.getLong("file_id"),
                        row.getString("partner_id"),
                        row.getString("name"),
                        Transaction.instant(row, "received_at"),
                        Cause.valueOf(row.getString("cause")),
                        Transaction.problem(row, "wait"),
                        row.getLong("files")),
                limit);
        SortedMap<Cause, Long> files = new TreeMap<>();
        rows.forEach(row -> files.put(row.cause(), row.files()));
        return new Stuck(
                files,
                rows.stream()
                        .sorted(Comparator.comparing(Row::cause).thenComparing(Row::fileId))
                        .limit(limit)
                        .map(row -> new Waiting(
                                FileIds.text(row.fileId()),
                                row.partnerId(),
                                row.name(),
                                row.receivedAt(),
                                row.cause(),
                                reason(tx, row)))
                        .toList());
    }

    /** For payments: how many there are, and the reason of the first. */
    private static Problem reason(Transaction tx, Row row) {
        if (row.reason() != null) {
            return row.reason();
        }
        PaymentState state = row.cause() == Cause.HELD ? PaymentState.HELD : PaymentState.IN_DOUBT;
        Problem first = null;
        long count = 0;
        for (GroupStates group : PaymentTables.states(tx, row.fileId())) {
            int[] indexes = group.indexesWhere(one -> one == state);
            if (first == null && indexes.length > 0) {
                first = lastReason(tx, row.fileId(), group.first(), indexes[0]);
            }
            count += indexes.length;
        }
        requireNonNull(first, "a pending payment has a reason");
        return new Problem(
                first.code(), (count == 1 ? "1 payment. " : count + " payments, such as: ") + first.detail());
    }

    private static @Nullable Problem lastReason(Transaction tx, long fileId, int first, int index) {
        Problem reason = null;
        for (PaymentTables.JournalRow commit : PaymentTables.journal(tx, fileId, first)) {
            for (Change change : commit.changes()) {
                reason = change.index() == index ? change.reason() : reason;
            }
        }
        return reason;
    }
}
