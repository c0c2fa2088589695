package io.h2h.store.file;

import io.h2h.api.Problem;
import io.h2h.host.operator.FileState;
import io.h2h.store.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The {@code payment_file} table. Lookups ask for ranges in order: a plan that is made while the table is small, and then
 * kept, would otherwise take any index that starts with the partner.
 */
public final class FileTable {
    private static final String ACCEPTANCE = "accept/";

    private FileTable() {}

    /** The file that was stored under this claim. Until the transaction ends, no other can store one under it. */
    public static Optional<Long> lockClaim(Transaction tx, Arrival arrival) {
        tx.beImpatient();
        tx.beDurable();
        tx.lockForNext("claim/" + arrival.partnerId() + "/" + arrival.channelName() + "/" + arrival.claim());
        return tx.first(
                """
                SELECT id FROM (SELECT * FROM payment_file WHERE partner_id = ? AND channel_name = ? AND claim >= ?
                    ORDER BY claim LIMIT 1) next WHERE claim = ?""",
                row -> row.getLong(1),
                arrival.partnerId(),
                arrival.channelName(),
                arrival.claim(),
                arrival.claim());
    }

    public static long insert(Transaction tx, Arrival arrival, StoredContent content, @Nullable Long profileId) {
        long id = FileIds.next(arrival.receivedAt());
        tx.later(
                """
                INSERT INTO payment_file (id, partner_id, channel_name, message_type, claim, name, correlation_id,
                    received_at, content_id, size_bytes, profile_id)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                id,
                arrival.partnerId(),
                arrival.channelName(),
                arrival.messageType(),
                arrival.claim(),
                arrival.name(),
                arrival.correlationId(),
                arrival.receivedAt(),
                content.id(),
                content.size(),
                profileId);
        return id;
    }

    public static Optional<StoredFile> find(Transaction tx, long id) {
        return tx.first("SELECT * FROM payment_file WHERE id = ?", FileTable::read, id);
    }

    /** The newest file with this correlation id, or with a single payment that has it. */
    public static Optional<StoredFile> findCorrelated(Transaction tx, String correlationId) {
        return tx.first("""
                SELECT * FROM payment_file WHERE id = greatest(
                    (SELECT max(id + 0) FROM payment_file WHERE correlation_id = ?),
                    (SELECT max(file_id + 0) FROM single_payment WHERE correlation_id = ?))""", FileTable::read, correlationId, correlationId);
    }

    public static List<StoredFile> newest(
            Transaction tx, @Nullable String partnerId, @Nullable FileState state, int limit) {
        return tx.list(
                "SELECT * FROM payment_file WHERE partner_id = coalesce(?, partner_id) AND state = coalesce(?, state) ORDER BY id DESC LIMIT ?",
                FileTable::read,
                partnerId,
                state,
                limit);
    }

    /**
     * The partner's accepted files with this content or message id, oldest first. Until the transaction ends, no other
     * file of the partner can get past this question.
     */
    public static List<StoredFile> lockSameAs(Transaction tx, String partnerId, UUID contentKey, String messageId) {
        tx.beImpatient();
        tx.lockForNext(ACCEPTANCE + partnerId);
        return tx.list("""
                WITH asked AS (SELECT ? AS partner, ?::uuid AS key, md5(nullif(?, '')) AS message)
                SELECT f.* FROM asked, LATERAL (
                    (SELECT * FROM payment_file WHERE partner_id = partner AND content_key BETWEEN key AND key ORDER BY content_key OFFSET 0)
                    UNION ALL
                    (SELECT * FROM payment_file WHERE partner_id = partner AND content_key <> key
                        AND md5(message_id) BETWEEN message AND message ORDER BY md5(message_id) OFFSET 0)) f
                ORDER BY id""", FileTable::read, partnerId, contentKey, messageId);
    }

    /**
     * Until the transaction ends, no other file of the partner can be accepted. It waits here, since the caller's next
     * statement may run under a monitor of the key index, which the lock's holder needs.
     */
    public static void lockAcceptance(Transaction tx, String partnerId) {
        tx.lock(ACCEPTANCE + partnerId);
    }

    public static void identify(Transaction tx, long id, MessageIdentity message) {
        tx.later(
                "UPDATE payment_file SET message_name = ?, message_id = ? WHERE id = ?",
                message.name(),
                message.id(),
                id);
    }

    public static void accept(
            Transaction tx,
            long id,
            long profileId,
            MessageIdentity message,
            UUID contentKey,
            List<String> stepVersions,
            FileState next) {
        tx.later(
                "UPDATE payment_file SET state = ?, profile_id = ?, message_name = ?, message_id = ?, content_key = ?, step_versions = ? WHERE id = ?",
                next,
                profileId,
                message.name(),
                message.id(),
                contentKey,
                stepVersions.toArray(String[]::new),
                id);
    }

    public static void reject(
            Transaction tx, long id, long profileId, MessageIdentity message, FileState state, Problem reason) {
        tx.later(
                "UPDATE payment_file SET state = ?, profile_id = ?, message_name = ?, message_id = ?, reason_code = ?, reason_detail = ? WHERE id = ?",
                state,
                profileId,
                message.name(),
                message.id(),
                reason.code(),
                reason.detail(),
                id);
    }

    public static FileState lockState(Transaction tx, long id) {
        return tx.first(
                        "SELECT state FROM payment_file WHERE id = ? FOR NO KEY UPDATE",
                        row -> FileState.valueOf(row.getString(1)),
                        id)
                .orElseThrow();
    }

    public static void moveTo(Transaction tx, long id, FileState state) {
        tx.later("UPDATE payment_file SET state = ? WHERE id = ?", state, id);
    }

    private static StoredFile read(ResultSet row) throws SQLException {
        return new StoredFile(
                row.getLong("id"),
                new Arrival(
                        row.getString("partner_id"),
                        row.getString("channel_name"),
                        row.getString("message_type"),
                        row.getString("claim"),
                        row.getString("name"),
                        row.getString("correlation_id"),
                        Transaction.instant(row, "received_at")),
                StoredContent.read(row),
                row.getObject("profile_id", Long.class),
                FileState.valueOf(row.getString("state")),
                new MessageIdentity(row.getString("message_name"), row.getString("message_id")),
                Transaction.problem(row, "reason"),
                Transaction.texts(row, "step_versions"));
    }
}
