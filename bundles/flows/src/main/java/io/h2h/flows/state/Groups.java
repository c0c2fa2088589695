package io.h2h.flows.state;

import io.h2h.api.ErrorCode;
import io.h2h.flows.content.Values;
import io.h2h.flows.plan.Limits;
import io.h2h.store.Transaction;
import io.h2h.store.work.WorkQueue;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of aggregations. A row lock, which ends with its node, makes one node at a time complete a group. */
public final class Groups {
    private static final String OF_AGGREGATOR = " partner_id = ? AND flow = ? AND version = ? AND node = ? ";
    private static final String CLOSE_OVERDUE =
            "UPDATE flow_group SET closed_by = 'timeout' WHERE closed_by IS NULL AND due_at <= now()";

    private Groups() {}

    /** A payment's share in a group; the outcome is empty until the group is complete. */
    public record Share(int position, String outcome) {}

    /** The open group of a key, locked; a new one if there is none. Empty if the aggregator has no room for another. */
    public static Optional<Group> open(
            Transaction tx, Group.Aggregator owner, String key, boolean onStop, Limits limits) {
        Object[] of = {owner.partnerId(), owner.flow(), owner.version(), owner.node()};
        Object[] keyed =
                Stream.concat(Stream.of(of), Stream.of(FlowTables.hash(key))).toArray();
        tx.lock("flow " + Arrays.toString(of));
        tx.update(CLOSE_OVERDUE + " AND" + OF_AGGREGATOR + "AND key_hash = ?", keyed);
        Optional<Group> known = tx.first(
                "SELECT * FROM flow_group WHERE closed_by IS NULL AND" + OF_AGGREGATOR + "AND key_hash = ? FOR UPDATE",
                Group::read,
                keyed);
        if (known.isPresent()) {
            return known;
        }
        long open = tx.list(
                        "SELECT count(*) FROM flow_group WHERE closed_by IS NULL AND" + OF_AGGREGATOR,
                        row -> row.getLong(1),
                        of)
                .get(0);
        if (open >= limits.groups()) {
            return Optional.empty();
        }
        return tx.first(
                """
                INSERT INTO flow_group (partner_id, flow, version, node, key_hash, on_stop, ends_at, due_at)
                VALUES (?, ?, ?, ?, ?, ?, now() + ? * interval '1 ms', now()) RETURNING *""",
                Group::read,
                Stream.concat(
                                Stream.of(keyed),
                                Stream.of(onStop, limits.groupLife().toMillis()))
                        .toArray());
    }

    /** The member keeps its message, which may be empty. The subject waits for the group, unless it is null. */
    public static void addMember(Transaction tx, Group group, String message, @Nullable Subject waiting) {
        tx.update(
                "INSERT INTO flow_member VALUES (?, ?, ?, ?, ?, ?)",
                group.id(),
                group.size() + 1,
                message,
                waiting == null ? null : waiting.fileId(),
                waiting == null ? 0 : waiting.step(),
                waiting == null ? 0 : waiting.position());
    }

    public static void update(Transaction tx, Group group, Duration idle) {
        boolean open = group.closedBy().isEmpty();
        tx.update(
                """
                UPDATE flow_group SET size = ?, chars = ?, message = ?, closed_by = ?,
                    due_at = least(ends_at, now() + ? * interval '1 ms') WHERE id = ?""",
                group.size(),
                group.chars(),
                group.message(),
                open ? null : group.closedBy(),
                open ? idle.toMillis() : 0,
                group.id());
    }

    public static List<String> messages(Transaction tx, Group group) {
        return tx.list(
                "SELECT message FROM flow_member WHERE group_id = ? ORDER BY number",
                row -> row.getString(1),
                group.id());
    }

    /** Returns whether any group is then due for completion. */
    public static boolean closeOverdue(Transaction tx) {
        tx.update(
                CLOSE_OVERDUE
                        + " AND id IN (SELECT id FROM flow_group WHERE closed_by IS NULL AND due_at <= now() FOR UPDATE SKIP LOCKED)");
        return tx.first("SELECT FROM flow_group WHERE outcome IS NULL AND due_at <= now() LIMIT 1", row -> true)
                .isPresent();
    }

    /**
     * Closes the groups that end with a stop, where their flow is older than the version given for it. A newer one
     * belongs to a node that has seen a change of the configuration sooner.
     */
    public static void closeOnStop(Transaction tx, Map<String, Integer> versions) {
        tx.update("""
                UPDATE flow_group SET closed_by = 'stop', due_at = now()
                WHERE closed_by IS NULL AND on_stop AND version < (CAST(? AS jsonb) ->> flow)::integer""", Values.toJson(versions));
    }

    /** A closed group that no other transaction is completing. */
    public static Optional<Group> claimClosed(Transaction tx) {
        return tx.first("""
                SELECT * FROM flow_group WHERE closed_by IS NOT NULL AND outcome IS NULL AND due_at <= now()
                ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED""", Group::read);
    }

    public static void complete(Transaction tx, Group group, String outcome) {
        tx.update("UPDATE flow_group SET outcome = ?, message = '' WHERE id = ?", outcome, group.id());
        Records.forget(tx, Subject.ofGroup(group.id()).fileId());
    }

    public static void retryLater(Transaction tx, Group group, Duration pause) {
        tx.update(
                "UPDATE flow_group SET attempts = attempts + 1, due_at = clock_timestamp() + ? * interval '1 ms' WHERE id = ?",
                pause.toMillis(),
                group.id());
    }

    /** The shares of the payments from one up to a position. Those in complete groups count as seen from now on. */
    public static List<Share> shares(Transaction tx, Subject first, int lastPosition) {
        return tx.list(
                """
                WITH share AS (
                    SELECT group_id, number, position, outcome FROM flow_member JOIN flow_group ON id = group_id
                    WHERE file_id = ? AND step = ? AND position BETWEEN ? AND ?),
                noted AS (
                    UPDATE flow_member m SET seen = true FROM share s
                    WHERE (m.group_id, m.number) = (s.group_id, s.number) AND s.outcome IS NOT NULL AND NOT m.seen)
                SELECT position, coalesce(outcome, '') FROM share ORDER BY group_id""",
                row -> new Share(row.getInt(1), row.getString(2)),
                first.fileId(),
                first.step(),
                first.position(),
                lastPosition);
    }

    /** Wakes the files that have not yet seen the outcome of a group that they wait for. */
    public static void wakeFiles(Transaction tx) {
        tx.list("""
                        SELECT DISTINCT file_id FROM flow_member JOIN flow_group ON id = group_id
                        WHERE file_id IS NOT NULL AND NOT seen AND outcome IS NOT NULL""", row -> row.getLong(1)).forEach(fileId -> WorkQueue.wakeFile(tx, fileId, ErrorCode.SYS_011));
    }
}
