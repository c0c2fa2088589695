package io.h2h.config;

import io.h2h.store.Transaction;
import java.util.List;

/** The tables of the parts of drafts and of changes. */
enum PartRows {
    OF_DRAFT("config_draft_part"),
    OF_CHANGE("config_change_part");

    private final String table;

    PartRows(String table) {
        this.table = table;
    }

    void add(Transaction tx, long owner, Part part) {
        tx.later("INSERT INTO " + table + " VALUES (?, ?, ?, ?)", owner, part.name(), part.before(), part.after());
    }

    List<Part> read(Transaction tx, long owner) {
        return tx.list(
                "SELECT * FROM " + table + " WHERE owner = ? ORDER BY name",
                row -> new Part(row.getString("name"), row.getString("before"), row.getString("after")),
                owner);
    }
}
