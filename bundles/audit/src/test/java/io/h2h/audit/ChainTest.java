package io.h2h.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.h2h.host.operator.Trace;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChainTest extends AuditedStore {
    private long file;
    private Head head;

    /** Three links: a file's four records, a change of configuration, and an event. */
    @BeforeEach
    void sealSomeRecords() throws IOException {
        file = postedFile(0, payment("A", 0));
        verify();
        store.update("INSERT INTO config_change (stamp, actor, changes, document)"
                + " VALUES (gen_random_uuid(), 'olga', '{Added ACME}', 'x')");
        verify();
        database.run(tx -> addEvent(tx, "last"));
        head = Head.parse(verify().head());
    }

    @Test
    void anUntouchedTrailVerifiesAgainstAnEarlierHead() {
        database.run(tx -> addEvent(tx, "later"));
        assertThat(Verifier.verify(database, head).faults()).isEmpty();
        assertThat(verify().records()).isEqualTo(7);
        assertThat(Verifier.verify(database, head).head()).startsWith("4:");
        assertThat(Verifier.verify(database, head).faults()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"audit_event", "payment_journal", "config_change", "audit_link"})
    void theDatabaseRefusesToChangeARecord(String table) {
        String column = table.equals("audit_link") ? "hash = ''" : "at = now()";
        for (String sql : new String[] {"UPDATE %s SET " + column, "DELETE FROM %s", "TRUNCATE %s"}) {
            assertThatThrownBy(() -> store.update(sql.formatted(table))).hasMessageContaining("append-only");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            UPDATE audit_event SET detail = 'x' WHERE file_id = 0                  | Altered: audit_event
            UPDATE audit_event SET at = at + interval '1 us' WHERE file_id = 0     | Altered: audit_event
            UPDATE config_change SET actor = 'ivan'                                | Altered: config_change
            DELETE FROM audit_event WHERE file_id = 0                              | Missing: audit_event
            DELETE FROM config_change                                              | Missing: config_change
            INSERT INTO audit_event VALUES (0, DEFAULT, now(), '', 'X', '', '', '') | Not in the chain: audit_event
            DELETE FROM audit_link WHERE number = 3                                | Not in the chain: audit_event
            UPDATE audit_link SET hash = repeat('a', 64) WHERE number = 3          | link 3 does not match its hash
            DELETE FROM audit_link WHERE number = 2; DELETE FROM config_change     | link 3 follows link 1
            """)
    void whatASuperuserChangesIsNamed(String sql, String fault) {
        withoutTriggers(sql);
        assertThat(verify().faults()).singleElement().asString().contains(fault);
    }

    @Test
    void anAlteredOutcomeIsNamedWithItsFile() {
        withoutTriggers("UPDATE payment_journal SET changes = '\\x0100'");
        assertThat(verify().faults())
                .hasSize(2)
                .allMatch(fault -> fault.matches("Altered: payment_journal \\d+ of file " + FileIds.text(file) + "."));
    }

    @Test
    void onlyAKeptHeadShowsThatTheTailWasCutOrWrittenAgain() {
        withoutTriggers("DELETE FROM audit_link WHERE number = 3; DELETE FROM audit_event WHERE file_id = 0");
        assertThat(verify().faults()).isEmpty();
        assertThat(Verifier.verify(database, head).faults())
                .singleElement()
                .asString()
                .contains("cut short");

        database.run(tx -> addEvent(tx, "another"));
        assertThat(verify().faults()).isEmpty();
        assertThat(Verifier.verify(database, head).faults())
                .singleElement()
                .asString()
                .contains("rewritten");
    }

    @Test
    void aRecordThatIsRemovedBeforeItsSealIsMissing() {
        database.run(tx -> addEvent(tx, "brief"));
        withoutTriggers("DELETE FROM audit_event WHERE detail = 'brief'");
        assertThat(verify().faults()).singleElement().asString().startsWith("Missing");
    }

    @Test
    void aRecordThatCommitsAfterLaterOnesIsSealed() {
        try (Transaction slow = database.begin()) {
            addEvent(slow, "slow");
            database.run(tx -> addEvent(tx, "quick"));
            assertThat(verify().records()).isEqualTo(7);
            slow.commit();
        }
        assertThat(verify().records()).isEqualTo(8);
    }

    @Test
    void nodesThatSealAtOnceSealEachRecordOnce() {
        store.update("INSERT INTO audit_event (file_id, at, node, event, step, bundle, detail)"
                + " SELECT 0, now(), '', 'X', '', '', n FROM generate_series(1, 12000) n");
        CompletableFuture<Void> other = CompletableFuture.runAsync(new Sealer(database)::seal);
        new Sealer(database).seal();
        other.join();
        assertThat(verify().records()).isEqualTo(12_006);

        withoutTriggers("UPDATE audit_event SET node = 'x' WHERE event = 'X'");
        assertThat(verify().faultCount()).isEqualTo(12_000);
        assertThat(verify().faults()).hasSize(100);
    }

    @Test
    void aFrozenSealerHoldsUpNoWriterAndIsOvertaken() {
        database.run(tx -> addEvent(tx, "first"));
        // Never closed: the database ends it, and the tests' pool would hand the dead connection out again.
        Sealer.addLink(database.begin());
        database.run(tx -> addEvent(tx, "second"));

        CompletableFuture<Void> other = CompletableFuture.runAsync(new Sealer(database)::seal);

        await().atMost(Duration.ofSeconds(20)).until(other::isDone);
        assertThat(Verifier.verify(database, head).records()).isEqualTo(8);
    }

    @Test
    void theNewestEventsOfNoFileAreListedOldestFirst() {
        database.run(tx -> addEvent(tx, "later"));
        try (Transaction tx = database.snapshot()) {
            assertThat(GatewayEvents.newest(tx, Instant.EPOCH, 9))
                    .extracting(Trace.Event::detail)
                    .containsExactly("last", "later");
            assertThat(GatewayEvents.newest(tx, Instant.EPOCH, 1))
                    .extracting(Trace.Event::detail)
                    .containsExactly("later");
            assertThat(GatewayEvents.newest(tx, Instant.now(), 9)).isEmpty();
        }
    }

    private void withoutTriggers(String sql) {
        store.update("SET LOCAL session_replication_role = replica; " + sql);
    }
}
