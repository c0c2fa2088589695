package io.h2h.audit;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * A record as a link holds it.
 *
 * @param digest in hex; empty if the record was gone before it could be sealed
 */
record Seal(RecordKey key, String digest) {
    static Seal read(ResultSet row) throws SQLException {
        return new Seal(RecordKey.read(row), requireNonNullElse(row.getString("digest"), ""));
    }

    String line() {
        return key.source() + " " + key.fileId() + " " + key.first() + " " + key.id() + " " + digest + "\n";
    }
}
