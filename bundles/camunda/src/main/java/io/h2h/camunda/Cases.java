package io.h2h.camunda;

import com.google.common.base.Suppliers;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.store.Database;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The table {@code camunda_case}. */
final class Cases {
    private final Supplier<Database> database;
    private final CamundaSettings settings;

    Cases(Database database, CamundaSettings settings) {
        // At first use, and again if that fails: a database that is down must not keep the bundle from starting.
        this.database = Suppliers.memoize(() -> {
            database.migrate("camunda", Cases.class, "V1__cases.sql");
            return database;
        });
        this.settings = settings;
    }

    /** As many as there is room for; returns how many of them are now in the table. */
    int add(List<ReviewQueue.Item> items) {
        if (items.isEmpty()) {
            return 0;
        }
        Object ids = items.stream().map(ReviewQueue.Item::caseId).toArray(String[]::new);
        return database.get().call(tx -> {
            tx.beImpatient();
            tx.lock("camunda cases");
            tx.update("""
                    INSERT INTO camunda_case (case_id) SELECT id FROM unnest(?::text[]) id
                    WHERE NOT EXISTS (SELECT FROM camunda_case WHERE case_id = id)
                    LIMIT greatest(0, ? - (SELECT count(*) FROM camunda_case))""", ids, settings.maxCases());
            return tx.list("SELECT FROM camunda_case WHERE case_id = ANY (?::text[])", row -> true, ids)
                    .size();
        });
    }

    boolean has(String caseId) {
        return database.get()
                .call(tx -> tx.first("SELECT FROM camunda_case WHERE case_id = ?", row -> true, caseId)
                        .isPresent());
    }

    /** No other node gets it for a minute, which is longer than a visit takes. */
    Optional<String> claimDue() {
        return database.get().apart(tx -> tx.first("""
                UPDATE camunda_case SET due_at = now() + interval '1 min' WHERE case_id = (
                    SELECT case_id FROM camunda_case WHERE due_at <= now() ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
                RETURNING case_id""", row -> row.getString(1)));
    }

    /** Old cases are looked at less often. */
    void putOff(String caseId) {
        database.get().run(tx -> tx.update("""
                UPDATE camunda_case SET due_at = now() + greatest(?::interval, least((now() - since) / 4, interval '2 min'))
                WHERE case_id = ?""", settings.pollInterval().toString(), caseId));
    }

    void remove(String caseId) {
        database.get().run(tx -> tx.update("DELETE FROM camunda_case WHERE case_id = ?", caseId));
    }
}
