package io.h2h.review;

import com.google.common.collect.ImmutableMap;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.Reviews.Decision;
import io.h2h.host.operator.Reviews.Finding;
import io.h2h.host.operator.Reviews.Proposal;
import io.h2h.host.operator.Reviews.Result;
import io.h2h.store.Transaction;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.OpenPayments.Group;
import io.h2h.store.payment.PaymentId;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The tables {@code proposal} and {@code proposed_payment}. */
final class ProposalTables {
    /** A payment in a proposal. For a hold, {@code intent} is the number of the hold. */
    record Item(PaymentId id, int intent, String coreReference, BigDecimal amount, String currency) {
        Finding finding() {
            return new Finding(
                    id.toString(),
                    Result.PROPOSED,
                    (amount.toPlainString() + " " + currency + " " + coreReference).strip());
        }
    }

    /** One hold or doubt of a payment. */
    record Covered(int position, boolean held, int number) {}

    private record Sum(String currency, long count, BigDecimal amount) {}

    private ProposalTables() {}

    static Proposal insert(Transaction tx, Decision decision, String reason, String actor) {
        return tx.first(
                        "INSERT INTO proposal (decision, reason, proposed_by, proposed_at) VALUES (?, ?, ?, clock_timestamp()) RETURNING *",
                        row -> read(tx, row),
                        decision,
                        reason,
                        actor)
                .orElseThrow();
    }

    /** Evidence cannot be from the future, whatever the other system's clock says. */
    static Proposal insert(Transaction tx, ReviewQueue.Ruling ruling) {
        return tx.first(
                        "INSERT INTO proposal (decision, reason, proposed_by, proposed_at, source) VALUES (?, ?, ?, least(?, clock_timestamp()), ?) RETURNING *",
                        row -> read(tx, row),
                        ruling.decision(),
                        ruling.reason(),
                        ruling.proposedBy(),
                        ruling.proposedAt(),
                        ruling.source())
                .orElseThrow();
    }

    static Optional<Proposal> find(Transaction tx, long id) {
        return tx.first("SELECT * FROM proposal WHERE id = ?", row -> read(tx, row), id);
    }

    static Optional<Proposal> ofSource(Transaction tx, String source) {
        return tx.first("SELECT * FROM proposal WHERE source = ?", row -> read(tx, row), source);
    }

    /** The newest open proposal on each of a group's holds and doubts. */
    static Map<Covered, Long> openOn(Transaction tx, Group group) {
        return ImmutableMap.copyOf(tx.list(
                """
                SELECT position, decision IN ('RELEASE', 'REJECT'), intent, max(id) FROM proposal p,
                LATERAL (SELECT * FROM proposed_payment WHERE proposal_id = p.id AND file_id = ? AND first_position = ? OFFSET 0) i
                WHERE state = 'OPEN' GROUP BY 1, 2, 3""",
                row -> Map.entry(new Covered(row.getInt(1), row.getBoolean(2), row.getInt(3)), row.getLong(4)),
                group.fileId(),
                group.first()));
    }

    static void add(Transaction tx, long proposal, Group group, Item item) {
        tx.update(
                "INSERT INTO proposed_payment VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                proposal,
                group.fileId(),
                group.first(),
                item.id().position(),
                item.intent(),
                item.coreReference(),
                item.amount(),
                item.currency());
    }

    static Proposal get(Transaction tx, long id) {
        return find(tx, id).orElseThrow(() -> new IllegalArgumentException("There is no proposal " + id + "."));
    }

    static Proposal lock(Transaction tx, long id) {
        tx.later("SELECT FROM proposal WHERE id = ? FOR UPDATE", id);
        return get(tx, id);
    }

    static List<Proposal> newest(Transaction tx, boolean decidedToo, int limit) {
        return tx.list(
                "SELECT * FROM proposal WHERE state = 'OPEN' OR ? ORDER BY id DESC LIMIT ?",
                row -> read(tx, row),
                decidedToo,
                limit);
    }

    static List<Proposal> page(Transaction tx, boolean open, @Nullable Long before, int limit) {
        return tx.list(
                "SELECT * FROM proposal WHERE (state = 'OPEN') = ? AND id < ? ORDER BY id DESC LIMIT ?",
                row -> read(tx, row),
                open,
                before == null ? Long.MAX_VALUE : before,
                limit);
    }

    static void close(Transaction tx, long id, String state, String actor) {
        tx.update("UPDATE proposal SET state = ?, decided_by = ? WHERE id = ?", state, actor, id);
    }

    /** A group whose file has been purged is left out. */
    static void forEachGroup(Transaction tx, long proposal, BiConsumer<Group, List<Item>> action) {
        List<PaymentId> firsts = tx.list(
                "SELECT DISTINCT file_id, first_position FROM proposed_payment WHERE proposal_id = ? ORDER BY 1, 2",
                row -> new PaymentId(row.getLong(1), row.getInt(2)),
                proposal);
        for (PaymentId first : firsts) {
            OpenPayments.groupOf(tx, first)
                    .ifPresent(group -> action.accept(
                            group,
                            tx.list(
                                    "SELECT * FROM proposed_payment WHERE proposal_id = ? AND file_id = ? AND first_position = ? ORDER BY position",
                                    row -> new Item(
                                            new PaymentId(group.fileId(), row.getInt("position")),
                                            row.getInt("intent"),
                                            row.getString("core_reference"),
                                            row.getBigDecimal("amount"),
                                            row.getString("currency")),
                                    proposal,
                                    group.fileId(),
                                    group.first())));
        }
    }

    private static Proposal read(Transaction tx, ResultSet row) throws SQLException {
        long id = row.getLong("id");
        Map<String, BigDecimal> totals = new TreeMap<>();
        long payments = LetterProposals.of(tx, id).size();
        for (Sum sum : tx.list(
                "SELECT currency, count(*), sum(amount) FROM proposed_payment WHERE proposal_id = ? GROUP BY 1",
                found -> new Sum(found.getString(1), found.getLong(2), found.getBigDecimal(3)),
                id)) {
            totals.put(sum.currency(), sum.amount());
            payments += sum.count();
        }
        return new Proposal(
                id,
                Decision.valueOf(row.getString("decision")),
                payments,
                totals,
                row.getString("reason"),
                row.getString("proposed_by"),
                Transaction.instant(row, "proposed_at"),
                row.getString("state"),
                row.getString("decided_by"));
    }
}
