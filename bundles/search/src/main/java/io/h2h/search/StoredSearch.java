package io.h2h.search;

import com.google.common.base.CharMatcher;
import io.h2h.api.Problem;
import io.h2h.api.report.Status;
import io.h2h.host.operator.FileInfo;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.Search;
import io.h2h.host.operator.Today;
import io.h2h.host.partner.Page;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.PaymentId;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@link Search} and {@link Today} on the store and the index. */
final class StoredSearch implements Search, Today {

    private static final String FILES = """
            SELECT id FROM payment_file, (SELECT ?::text AS text) wanted
            WHERE id < ? AND partner_id = coalesce(?, partner_id) AND state = coalesce(?, state)
                AND (text = '' OR id = ? OR correlation_id = text OR message_id = text
                    OR id = ANY (ARRAY(SELECT file_id FROM single_payment WHERE correlation_id = ?))
                    OR strpos(lower(name COLLATE "C"), lower(text COLLATE "C")) > 0)
            ORDER BY id DESC LIMIT ?""";

    private static final String LAG = """
            SELECT coalesce(sum(length(s.states)), 0), min(f.received_at) AS since
            FROM search_backlog b JOIN payment_file f ON f.id = b.file_id, LATERAL (
                SELECT states FROM group_state WHERE file_id = b.file_id AND first_position >= b.next_position OFFSET 0) s""";

    private final Supplier<Database> database;
    private final Function<String, Optional<FileInfo>> describe;
    private final Supplier<Instant> midnight;

    StoredSearch(
            Supplier<Database> database, Function<String, Optional<FileInfo>> describe, Supplier<Instant> midnight) {
        this.database = database;
        this.describe = describe;
        this.midnight = midnight;
    }

    @Override
    public Page<FileInfo> files(
            String text, @Nullable String partnerId, @Nullable FileState state, @Nullable String after, int limit) {
        String wanted = checked(text);
        long below = after == null ? Long.MAX_VALUE : FileIds.parse(after).orElseThrow(() -> badCursor(after));
        List<String> ids = read(
                limit,
                tx -> tx.list(
                        FILES,
                        row -> FileIds.text(row.getLong(1)),
                        wanted,
                        below,
                        partnerId,
                        state,
                        FileIds.parse(wanted).orElse(0L),
                        wanted,
                        limit + 1));
        return new Page<>(
                ids.stream()
                        .limit(limit)
                        .flatMap(id -> describe.apply(id).stream())
                        .toList(),
                ids.size() > limit ? ids.get(limit - 1) : null);
    }

    @Override
    public Page<Hit> payments(String text, @Nullable String after, int limit) {
        String wanted = checked(text);
        if (wanted.isEmpty()) {
            throw new IllegalArgumentException("Give a reference, an account or a payment's id.");
        }
        PaymentId from = after == null ? null : cursor(after);
        return read(
                limit,
                tx -> PaymentId.parse(wanted)
                        .map(id -> new PaymentFinder(tx, limit).exactly(id))
                        .filter(page -> !page.items().isEmpty())
                        .orElseGet(() -> new PaymentFinder(tx, limit).having(new Term(wanted), from)));
    }

    @Override
    public Page<Hit> paymentsOf(String fileId, @Nullable Status status, @Nullable String after, int limit) {
        PaymentId start = new PaymentId(
                FileIds.parse(fileId).orElse(0L),
                after == null ? 0 : cursor(after).position());
        return read(limit, tx -> new PaymentFinder(tx, limit).inFile(start, status));
    }

    @Override
    public Lag lag() {
        return read(tx -> tx.first(
                        LAG,
                        row -> new Lag(row.getLong(1), row.getLong(1) == 0 ? null : Transaction.instant(row, "since")))
                .orElseThrow());
    }

    @Override
    public Volumes volumes() {
        return read(tx -> DayTables.read(tx, midnight.get()));
    }

    @Override
    public Stuck stuck(int limit) {
        return read(limit, tx -> WaitingFiles.read(tx, limit));
    }

    private <T> T read(int limit, Function<Transaction, T> query) {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw new IllegalArgumentException("The limit must be from 1 to " + MAX_LIMIT + ", not " + limit + ".");
        }
        return read(query);
    }

    private <T> T read(Function<Transaction, T> query) {
        try (Transaction tx = database.get().snapshot().planningAfresh()) {
            return query.apply(tx);
        }
    }

    private static String checked(String text) {
        if (text.length() > MAX_TEXT_CHARS) {
            throw new IllegalArgumentException("Search for at most " + MAX_TEXT_CHARS + " characters.");
        }
        return CharMatcher.whitespace().trimFrom(text);
    }

    private static PaymentId cursor(String after) {
        return PaymentId.parse(after).orElseThrow(() -> badCursor(after));
    }

    private static IllegalArgumentException badCursor(String after) {
        return new IllegalArgumentException(Problem.quote(after) + " is not where an earlier page ended.");
    }
}
