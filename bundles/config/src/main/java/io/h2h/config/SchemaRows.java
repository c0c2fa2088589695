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

    static void remove(Transaction tx, String namespace) {
        tx.update("DELETE FROM xml_schema WHERE namespace = ?", namespace);
    }

    static void write(Transaction tx, String namespace, String sha256, byte[] xsd) {
        tx.update("""
                INSERT INTO xml_schema (namespace, sha256, xsd) VALUES (?, ?, ?)
                ON CONFLICT (namespace) DO UPDATE SET sha256 = excluded.sha256, xsd = excluded.xsd""", namespace, sha256, xsd);
    }
}
