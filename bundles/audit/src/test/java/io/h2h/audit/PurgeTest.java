package io.h2h.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.Payment;
import io.h2h.host.operator.Audits.Purged;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PurgeTest extends AuditedStore {
    private static final List<String> TABLES = List.of(
            "payment_file",
            "report",
            "content_chunk",
            "payment_group",
            "group_state",
            "payment_journal",
            "key_run",
            "purged_group",
            "purged_content");

    @Test
    void anOldFileLeavesOnlyTheRecordOfItsPurgeAndTheChainVerifies() throws IOException {
        long file = postedFile(200, payment("A", 200), payment("B", 200));
        Head before = Head.parse(verify().head());

        assertThat(new Purge(database, NODE, "olga", 100).run(true)).isEqualTo(new Purged(100, 1, 2, 0, true));
        assertThat(store.count("payment_file")).isOne();
        assertThat(purge(100)).isEqualTo(new Purged(100, 1, 2, 0, true));

        assertEmpty();
        assertThat(store.count("audit_event WHERE detail LIKE 'By olga: %'")).isEqualTo(store.count("audit_event"));
        assertThat(store.count("audit_event WHERE file_id = 0 AND detail LIKE '%" + FileIds.text(file) + "'"))
                .isOne();
        assertThat(verify().purged()).isEqualTo(4);
        assertThat(Verifier.verify(database, before).faults()).isEmpty();
        assertThatThrownBy(() -> store.update("DELETE FROM audit_event WHERE file_id = ?", file))
                .hasMessageContaining("append-only");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO work (file_id, kind, part, partner_id) SELECT id, 'REPORTS', 0, '' FROM payment_file",
                "INSERT INTO event_outbox (channel, event_code, file_id) SELECT '', 'X', id FROM payment_file",
                "UPDATE report SET delivered_at = NULL",
                "UPDATE report SET delivered_at = now()",
                "UPDATE payment_file SET state = 'PENDING'",
                "UPDATE group_state SET states = 'PD'",
                "UPDATE group_state SET changed_at = now() - interval '90 days'"
            })
    void aFileThatIsStillNeededIsKept(String why) throws IOException {
        postedFile(200, payment("A", 200), payment("B", 200));
        store.update(why);
        assertThat(purge(0)).isEqualTo(new Purged(91, 0, 0, 1, true));
        assertThat(store.count("key_run")).isOne();
    }

    @Test
    void aValueDateInsideTheDuplicateWindowKeepsTheFile() throws IOException {
        postedFile(200, payment("A", 200), payment("B", 90));
        assertThat(purge(0).files()).isZero();
        assertThat(isRefused(payment("B", 90))).isTrue();
    }

    @Test
    void slotZeroStaysAsLongAsALaterSlot() throws IOException {
        postedFile(300, payment("RENT", 300));
        postedFile(0, payment("RENT", 0));

        assertThat(purge(100).files()).isOne();

        assertThat(isRefused(payment("RENT", 0))).isTrue();
        assertThat(isRefused(payment("RENT", 300))).isFalse();
    }

    @Test
    void anOpenIntakeDoesNotHoldAPurgeUp() throws IOException {
        postedFile(300, payment("RENT", 300));
        try (Transaction intake = database.begin()) {
            takeKeys(intake, 1, payment("RENT", 0));
            assertThat(purge(100).finished()).isTrue();
        }
        assertEmpty();
    }

    @Test
    void sharedContentStaysUntilItsLastUserGoes() throws IOException {
        long first = postedFile(300, payment("A", 300));
        long again = postedFile(200, payment("B", 200));
        store.update("DELETE FROM content_chunk WHERE content_id > (SELECT min(content_id) FROM report)");
        store.update("UPDATE payment_file SET content_id = (SELECT content_id FROM payment_file WHERE id = ?)", first);
        store.update("UPDATE report SET content_id = (SELECT min(content_id) FROM report) WHERE file_id = ?", again);

        assertThat(purge(250).files()).isOne();
        assertThat(store.count("content_chunk")).isEqualTo(2);
        purge(100);
        assertEmpty();
    }

    @Test
    void nodesThatPurgeAtOncePurgeEachFileOnce() throws IOException {
        postedFile(300, Collections.nCopies(6000, payment("", 300)).toArray(Payment[]::new));
        for (int i = 0; i < 110; i++) {
            postedFile(200, payment("R" + i, 200));
        }
        CompletableFuture<Purged> other = CompletableFuture.supplyAsync(() -> purge(100));

        assertThat(purge(100).files() + other.join().files()).isEqualTo(111);
        assertEmpty();
        assertThat(store.count("audit_event WHERE event = 'FILE_PURGED'")).isEqualTo(111);
        assertThat(verify().faults()).isEmpty();
    }

    private Purged purge(int days) {
        return new Purge(database, NODE, "olga", days).run(false);
    }

    private boolean isRefused(Payment payment) {
        try (Transaction tx = database.begin()) {
            return takeKeys(tx, 1, payment).get(0).isRejected();
        }
    }

    private void assertEmpty() {
        assertThat(TABLES).filteredOn(table -> store.count(table) > 0).isEmpty();
    }
}
