package io.h2h.audit;

import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * Names a row of one of the chained tables.
 *
 * @param source the table
 * @param first the group, for a row of the journal; otherwise 0
 */
record RecordKey(String source, long fileId, int first, long id) {
    /**
     * SQL for the digest of the record that the row {@code r} names, or null if there is no such record. It is kept out
     * of the database, where whoever alters a record could alter it too, and depends on no setting of the session.
     */
    static final String DIGEST = """
             encode(sha256(convert_to(CASE r.source
                WHEN 'audit_event' THEN (
                    SELECT ROW(encode(timestamptz_send(at), 'hex'), node, event, step, bundle, detail)::text
                    FROM audit_event WHERE file_id = r.file_id AND id = r.id)
                WHEN 'payment_journal' THEN (
                    SELECT ROW(encode(timestamptz_send(at), 'hex'), node, token, encode(sha256(changes), 'hex'))::text
                    FROM payment_journal WHERE file_id = r.file_id AND first_position = r.first_position AND id = r.id)
                WHEN 'config_change' THEN (
                    SELECT ROW(encode(timestamptz_send(at), 'hex'), stamp, actor, changes, document)::text
                    FROM config_change WHERE id = r.id)
                END, 'UTF8')), 'hex')
            """;

    static RecordKey read(ResultSet row) throws SQLException {
        return new RecordKey(
                row.getString("source"), row.getLong("file_id"), row.getInt("first_position"), row.getLong("id"));
    }

    String name() {
        return source + " " + id + (fileId == AuditTrail.NO_FILE ? "" : " of file " + FileIds.text(fileId));
    }
}
