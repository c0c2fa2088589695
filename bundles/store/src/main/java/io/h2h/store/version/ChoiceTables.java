package io.h2h.store.version;

import io.h2h.store.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The {@code version_choice} and {@code own_step} tables. */
public final class ChoiceTables {
    private ChoiceTables() {}

    public static Choices read(Transaction tx) {
        Map<String, List<String>> candidates = new TreeMap<>();
        Set<String> rolledBack = new TreeSet<>();
        tx.list(
                "SELECT origin, rolled_back, promoted_for FROM version_choice",
                row -> row.getBoolean(2)
                        ? rolledBack.add(row.getString(1))
                        : candidates.put(row.getString(1), Transaction.texts(row, "promoted_for")) == null);
        List<Choices.OwnStep> own = tx.list(
                "SELECT partner_id, kind, name FROM own_step",
                row -> new Choices.OwnStep(row.getString(1), row.getString(2), row.getString(3)));
        return new Choices(candidates, rolledBack, Set.copyOf(own));
    }

    /** Makes a version a candidate that serves nobody, or a rolled-back one. */
    public static void withhold(Transaction tx, String origin, boolean rolledBack) {
        tx.update(
                "INSERT INTO version_choice VALUES (?, ?, '{}') ON CONFLICT (origin) DO UPDATE SET rolled_back = excluded.rolled_back, promoted_for = '{}'",
                origin,
                rolledBack);
    }

    public static void promote(Transaction tx, String origin) {
        tx.update("DELETE FROM version_choice WHERE origin = ?", origin);
    }

    /** False unless the version is a candidate. */
    public static boolean promoteFor(Transaction tx, String origin, String partnerId) {
        return tx.update(
                        "UPDATE version_choice SET promoted_for = array_remove(promoted_for, ?::text) || ?::text WHERE origin = ? AND NOT rolled_back",
                        partnerId,
                        partnerId,
                        origin)
                > 0;
    }

    public static void add(Transaction tx, Choices.OwnStep step) {
        tx.update(
                "INSERT INTO own_step VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                step.partnerId(),
                step.kind(),
                step.name());
    }

    /** False if the partner has nothing of its own by that name. */
    public static boolean retire(Transaction tx, String partnerId, String name) {
        return tx.update("DELETE FROM own_step WHERE partner_id = ? AND name = ?", partnerId, name) > 0;
    }
}
