package io.h2h.store.file;

import io.h2h.api.report.ReportFile;
import io.h2h.store.ContentReader;
import io.h2h.store.ContentWriter;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import java.io.IOException;
import java.io.InputStream;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Bytes in the database. */
public record StoredContent(long id, long size) {
    public static StoredContent write(Transaction tx, ReportFile.Content content) throws IOException {
        try (ContentWriter writer = new ContentWriter(tx)) {
            content.writeTo(writer);
            return new StoredContent(writer.id(), writer.size());
        }
    }

    static StoredContent read(ResultSet row) throws SQLException {
        return new StoredContent(row.getLong("content_id"), row.getLong("size_bytes"));
    }

    public InputStream open(Database database) {
        return new ContentReader(database, id, size);
    }
}
