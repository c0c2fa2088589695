package io.h2h.config;

import static io.h2h.host.operator.ConfigDrafts.MAX_OPEN;

import io.h2h.host.operator.ConfigDrafts.Draft;
import io.h2h.host.operator.ConfigDrafts.State;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table {@code config_draft}. It changes only under {@link ChangeLog#lock}, and each change is audited. */
final class DraftRows {
    private static final int MAX_REASON_CHARS = 2000;

    private DraftRows() {}

    static long add(Transaction tx, ThisNode node, Edit edit, String reason, String actor) {
        List<Part> parts = edit.parts();
        if (parts.isEmpty()) {
            throw new IllegalArgumentException("That would change nothing, so there is no draft.");
        }
        if (reason.length() > MAX_REASON_CHARS) {
            throw new IllegalArgumentException("A reason may have " + MAX_REASON_CHARS + " characters.");
        }
        if (newest(tx, false, MAX_OPEN).size() == MAX_OPEN) {
            throw new IllegalArgumentException(MAX_OPEN + " drafts are open; publish or decline some first.");
        }
        long id = tx.first(
                        "INSERT INTO config_draft (reason, changes, drafted_by) VALUES (?, ?, ?) RETURNING id",
                        row -> row.getLong(1),
                        reason,
                        Columns.array(edit.sentences()),
                        actor)
                .orElseThrow();
        parts.forEach(part -> PartRows.OF_DRAFT.add(tx, id, part));
        ChangeLog.audit(
                tx,
                node,
                actor,
                "CONFIG_DRAFTED",
                List.of("Draft " + id + ":", String.join(" ", edit.sentences()), reason));
        return id;
    }

    static Draft find(Transaction tx, long id) {
        return tx.first("SELECT * FROM config_draft WHERE id = ?", DraftRows::read, id)
                .orElseThrow(() -> new IllegalArgumentException("There is no draft " + id + "."));
    }

    static List<Draft> newest(Transaction tx, boolean decidedToo, int limit) {
        return tx.list(
                "SELECT * FROM config_draft WHERE state = 'OPEN' OR ? ORDER BY id DESC LIMIT ?",
                DraftRows::read,
                decidedToo,
                limit);
    }

    /** With no change, it is declined. */
    static void close(Transaction tx, ThisNode node, Draft draft, @Nullable Long change, String actor) {
        State state = change == null ? State.DECLINED : State.PUBLISHED;
        tx.update(
                "UPDATE config_draft SET state = ?, decided_by = ?, change_id = ? WHERE id = ?",
                state,
                actor,
                change,
                draft.id());
        ChangeLog.audit(
                tx,
                node,
                actor,
                "CONFIG_DRAFT_" + state,
                List.of("Draft " + draft.id() + " of " + draft.draftedBy() + "."));
    }

    private static Draft read(ResultSet row) throws SQLException {
        return new Draft(
                row.getLong("id"),
                State.valueOf(row.getString("state")),
                row.getString("reason"),
                Transaction.texts(row, "changes"),
                row.getString("drafted_by"),
                Transaction.instant(row, "drafted_at"),
                row.getString("decided_by"));
    }
}
