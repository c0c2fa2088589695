package io.h2h.reconcile;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import io.h2h.host.operator.ClearingNotices;
import io.h2h.host.operator.ClearingNotices.Outcome;
import io.h2h.host.operator.FourEyes;
import io.h2h.host.text.CsvRow;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.payment.OpenPayments;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Notices from operators. They are stored whole first, so what a second person approves is what was proposed. */
final class Entries implements ClearingNotices {
    private static final int EXAMPLES = 20;
    private static final int MAX_PROPOSALS = 100;

    private final Books books;
    private final BooleanSupplier fourEyes;
    private final Supplier<String> reading;

    private record Entry(String enteredBy, String approvedBy) {}

    Entries(Books books, BooleanSupplier fourEyes, Supplier<String> reading) {
        this.books = books;
        this.fourEyes = fourEyes;
        this.reading = reading;
    }

    @Override
    public Outcome enter(Map<String, String> fields, String actor) {
        Notice notice = Notice.of(column -> fields.getOrDefault(column, ""));
        return submit(actor, number -> tx -> {
            if (OpenPayments.groupOf(tx, notice.payment()).isEmpty()) {
                throw new IllegalArgumentException("There is no payment " + notice.payment() + ".");
            }
            OpenNotices.add(tx, number, List.of(notice));
            return notice.toString();
        });
    }

    @Override
    public Outcome load(String name, InputStream csv, String actor) throws IOException {
        return submit(actor, number -> tx -> {
            HashingInputStream hashed = new HashingInputStream(Hashing.sha256(), csv);
            List<Notice> page = new ArrayList<>();
            CsvRow.readAll(hashed, "file", Notice.NEEDED, row -> {
                page.add(read(row));
                if (page.size() == OpenNotices.PAGE) {
                    OpenNotices.add(tx, number, page);
                    page.clear();
                }
            });
            OpenNotices.add(tx, number, page);
            if (OpenNotices.of(tx, number, null, 1).isEmpty()) {
                throw new IllegalArgumentException("The file has no notices.");
            }
            return name + ", SHA-256 " + hashed.hash();
        });
    }

    @Override
    public Outcome approve(long number, String actor) {
        books.database().run(tx -> {
            if (FourEyes.samePerson(lockProposerOf(tx, number), actor)) {
                throw new IllegalArgumentException("You entered these notices, so another person must approve them.");
            }
            tx.update(
                    "UPDATE notice_entry SET state = 'APPROVED', approved_by = ?, approved_at = now() WHERE number = ?",
                    actor,
                    number);
            books.audit(tx, AuditTrail.NO_FILE, actor, "NOTICES_APPROVED", "entry " + number);
        });
        return carryOut(number);
    }

    @Override
    public void decline(long number, String actor) {
        books.database().run(tx -> {
            lockProposerOf(tx, number);
            close(tx, number, "DECLINED");
            books.audit(tx, AuditTrail.NO_FILE, actor, "NOTICES_DECLINED", "entry " + number);
        });
    }

    @Override
    public Overview overview() {
        return books.database().call(tx -> {
            List<Proposal> proposals = tx.list(
                    """
                    SELECT * FROM notice_entry e, LATERAL (
                        SELECT count(*) FILTER (WHERE reason = '') AS settlements, count(*) FILTER (WHERE reason <> '') AS returns
                        FROM open_notice WHERE entry = e.number) n
                    WHERE state = 'PROPOSED' ORDER BY number LIMIT ?""",
                    row -> new Proposal(
                            row.getLong("number"),
                            row.getString("entered_by"),
                            Transaction.instant(row, "entered_at"),
                            row.getString("source"),
                            row.getLong("settlements"),
                            row.getLong("returns"),
                            OpenNotices.of(tx, row.getLong("number"), null, EXAMPLES).stream()
                                    .map(kept -> kept.notice().toString())
                                    .toList()),
                    MAX_PROPOSALS);
            return tx.first(
                            "SELECT count(*), min(kept_at) AS oldest FROM open_notice WHERE entry = 0",
                            row -> new Overview(
                                    reading.get(),
                                    row.getLong(1),
                                    row.getLong(1) == 0 ? null : Transaction.instant(row, "oldest"),
                                    proposals))
                    .orElseThrow();
        });
    }

    /** Takes up what a node that died left half done, and the notices whose payments' outcomes have come. */
    void catchUp() {
        books.database().apart(tx -> tx.list("""
                        UPDATE notice_entry SET approved_at = now()
                        WHERE state = 'APPROVED' AND approved_at < now() - interval '5 min' RETURNING number""", row -> row.getLong(1))).forEach(this::carryOut);
        List<OpenNotices.Kept> ripe = books.database().apart(OpenNotices::ripe);
        if (!ripe.isEmpty()) {
            Recording recording = new Recording(books, "the notices that waited", null);
            recording.record(Lists.transform(ripe, OpenNotices.Kept::notice));
            recording.finish(OpenNotices.WAITING);
            // A payment may have been sent again since its notice was found ripe.
            List<OpenNotices.Kept> judged = ripe.stream()
                    .filter(kept -> !recording.stillWaits(kept.notice()))
                    .toList();
            books.database().run(tx -> OpenNotices.removeWaiting(tx, judged));
        }
    }

    /** The work stores the entry's notices, and returns where they came from. */
    private <E extends Exception> Outcome submit(String actor, LongFunction<Database.Work<String, E>> storing)
            throws E {
        boolean proposed = fourEyes.getAsBoolean();
        long number = books.database().call(tx -> {
            long next = tx.first(
                            "INSERT INTO notice_entry (source, entered_by, state, approved_at) VALUES ('', ?, ?, now()) RETURNING number",
                            row -> row.getLong(1),
                            actor,
                            proposed ? "PROPOSED" : "APPROVED")
                    .orElseThrow();
            String source = storing.apply(next).in(tx);
            tx.update("UPDATE notice_entry SET source = ? WHERE number = ?", source, next);
            books.audit(tx, AuditTrail.NO_FILE, actor, "NOTICES_ENTERED", "entry " + next + ", " + source);
            return next;
        });
        return proposed ? new Outcome(number, true, Map.of(), List.of()) : carryOut(number);
    }

    private Outcome carryOut(long number) {
        Entry entry = books.database()
                .call(tx -> tx.first(
                        "SELECT entered_by, coalesce(', approved by ' || approved_by, '') FROM notice_entry WHERE number = ?",
                        row -> new Entry(row.getString(1), row.getString(2)),
                        number))
                .orElseThrow();
        Recording recording = new Recording(books, "entry " + number + entry.approvedBy(), entry.enteredBy());
        for (List<OpenNotices.Kept> page = page(number, null);
                !page.isEmpty();
                page = page(number, page.get(page.size() - 1))) {
            recording.record(Lists.transform(page, OpenNotices.Kept::notice));
        }
        Outcome outcome = recording.finish(number);
        books.database().run(tx -> close(tx, number, "DONE"));
        return outcome;
    }

    private List<OpenNotices.Kept> page(long number, OpenNotices.@Nullable Kept after) {
        return books.database().call(tx -> OpenNotices.of(tx, number, after, OpenNotices.PAGE));
    }

    private static void close(Transaction tx, long number, String state) {
        tx.update("UPDATE notice_entry SET state = ? WHERE number = ?", state, number);
        OpenNotices.removeEntry(tx, number);
    }

    private static String lockProposerOf(Transaction tx, long number) {
        return tx.first(
                        "SELECT entered_by FROM notice_entry WHERE number = ? AND state = 'PROPOSED' FOR UPDATE",
                        row -> row.getString(1),
                        number)
                .orElseThrow(() -> new IllegalArgumentException(
                        "No entry " + number + " waits for approval; h2h:notices lists those that do."));
    }

    private static Notice read(CsvRow row) {
        String amount = row.amount("amount").toPlainString();
        try {
            return Notice.of(column -> column.equals("amount") ? amount : row.text(column));
        } catch (IllegalArgumentException e) {
            throw row.fault(String.valueOf(e.getMessage()));
        }
    }
}
