package io.h2h.config;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.ListMultimap;
import io.h2h.host.config.Definition;
import io.h2h.store.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tables behind the view {@code definition}, and {@code profile_definition}. */
final class DefinitionRows {
    /** Many profiles may use one large definition. */
    private static final Interner<Definition> SHARED = Interners.newWeakInterner();

    private DefinitionRows() {}

    static Catalogue catalogue(Transaction tx) {
        List<Map.Entry<Definition.Name, Integer>> newest = tx.list(
                "SELECT kind, name, max(version) AS version FROM definition GROUP BY kind, name",
                row -> Map.entry(name(row.getString("kind"), row.getString("name")), row.getInt("version")));
        return Catalogue.of(
                tx.list("SELECT * FROM definition WHERE retired_at IS NULL", DefinitionRows::definition),
                ImmutableMap.copyOf(newest));
    }

    static Optional<Definition> version(Transaction tx, Definition.Kind kind, String name, int version) {
        return tx.first(
                "SELECT * FROM definition WHERE kind = ? AND name = ? AND version = ?",
                DefinitionRows::definition,
                kind.name(),
                name,
                version);
    }

    static ListMultimap<Long, Definition> ofProfiles(Transaction tx, long[] profileIds) {
        return Columns.grouped(tx, """
                SELECT profile_id, definition.* FROM profile_definition JOIN definition USING (kind, name, version)
                WHERE profile_id = ANY (?)""", Long.class, DefinitionRows::definition, profileIds);
    }

    static void pin(Transaction tx, long profileId, Definition definition) {
        tx.update(
                "INSERT INTO profile_definition (profile_id, kind, name, version) VALUES (?, ?, ?, ?)",
                profileId,
                definition.kind().name(),
                definition.name(),
                definition.version());
    }

    static void retire(Transaction tx, Definition.Name name) {
        tx.update(
                "UPDATE " + table(name.kind()) + " SET retired_at = now() WHERE name = ? AND retired_at IS NULL",
                name.name());
    }

    /** In place of the current version, if there is one. */
    static void add(Transaction tx, Definition definition) {
        retire(tx, definition.fullName());
        tx.update(
                "INSERT INTO " + table(definition.kind())
                        + " (name, version, settings, uses) VALUES (?, ?, ?::json, ?)",
                definition.name(),
                definition.version(),
                Columns.json(definition.settings().values()),
                Columns.array(definition.uses().stream()
                        .map(used -> used.kind().name() + "/" + used.name())
                        .toList()));
    }

    private static String table(Definition.Kind kind) {
        return switch (kind) {
            case TRANSFORM -> "transform_spec";
            case ACK_TEMPLATE -> "ack_template";
            case FLOW -> "flow_definition";
        };
    }

    private static Definition definition(ResultSet row) throws SQLException {
        return SHARED.intern(new Definition(
                Definition.Kind.valueOf(row.getString("kind")),
                row.getString("name"),
                row.getInt("version"),
                Columns.settings(row),
                Transaction.texts(row, "uses").stream()
                        .map(used -> used.split("/", 2))
                        .map(parts -> name(parts[0], parts[1]))
                        .toList()));
    }

    private static Definition.Name name(String kind, String name) {
        return new Definition.Name(Definition.Kind.valueOf(kind), name);
    }
}
