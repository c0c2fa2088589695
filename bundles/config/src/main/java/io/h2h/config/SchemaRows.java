package io.h2h.config;

import com.google.common.collect.ImmutableSortedMap;
import io.h2h.store.Transaction;
import java.util.Map;
import java.util.Optional;

/** The table {@code xml_schema}. */
final class SchemaRows {
    private SchemaRows() {}

    /** By namespace, sorted. */
    static Map<String, String> digests(Transaction tx) {
        return ImmutableSortedMap.copyOf(tx.list(
                "SELECT namespace, sha256 FROM xml_schema", row -> Map.entry(row.getString(1), row.getString(2))));
    }

    static Optional<byte[]> read(Transaction tx, String namespace) {
        return tx.first("SELECT xsd FROM xml_schema WHERE namespace = ?", row -> row.getBytes(1), namespace);
    }

    /** False if these very bytes were installed already. */
    static boolean write(Transaction tx, CompiledSchema schema, byte[] xsd) {
        int changed = tx.update("""
                INSERT INTO xml_schema (namespace, sha256, xsd) VALUES (?, ?, ?)
                ON CONFLICT (namespace) DO UPDATE SET sha256 = excluded.sha256, xsd = excluded.xsd
                WHERE xml_schema.sha256 <> excluded.sha256""", schema.namespace(), schema.sha256(), xsd);
        return changed > 0;
    }
}
