package io.h2h.store.key;

import static io.h2h.store.payment.Payments.CREDITOR;
import static io.h2h.store.payment.Payments.DEBTOR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Lists;
import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.step.PaymentEntry;
import io.h2h.store.TestDatabase;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import io.h2h.store.node.NodeTable;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.Payments;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.work.Claim;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DuplicateKeysTest {
    // The driver gives the database's session this JVM's time zone.
    private static final LocalDate TODAY = LocalDate.now(ZoneId.systemDefault());
    private static final Payment INVOICE = Payments.of("INV-1", "10.50", TODAY);
    private static final Payment UNREFERENCED = Payments.of("", "10.50", TODAY);
    private static final Problem REFUSED = new Problem(ErrorCode.FIN_001, "No funds.");
    private static final String NEW = "new";
    private static final String REPEAT = "rejected IDEM_002";
    private static final String HELD = "held IDEM_003";

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    private final KeyIndex index = new KeyIndex();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 100})
    void inOneFileTheGroupSizeChangesNoVerdict(int groupSize) {
        List<Payment> payments = List.of(INVOICE, INVOICE, later(5), later(5), later(30), later(30), later(11));
        assertThat(new File().commit("ACME", groupSize, payments))
                .containsExactly(NEW, REPEAT, HELD, REPEAT, NEW, REPEAT, NEW);
    }

    @Test
    void aRepeatInALaterFileIsRejectedAndNamesTheFirst() {
        File first = new File();
        first.commit(UNREFERENCED, INVOICE);
        File second = new File();
        assertThat(second.commit(INVOICE, Payments.of("INV-2", "10.50", TODAY))).containsExactly(REPEAT, NEW);
        assertThat(second.entries.get(0).problem().detail())
                .contains(first.entries.get(1).id());
    }

    @Test
    void aLargeFilesKeysAreTakenInDuringALullAndStillCount() {
        List<Payment> many = IntStream.range(0, 10_000)
                .mapToObj(i -> Payments.of("INV-" + i, "10.50", TODAY))
                .toList();
        new File().commit("ACME", 2_000, many);
        KnownKeys known = index.of("ACME", KeyTable.periodOf((int) TODAY.toEpochDay()));
        assertThat(known.hasBeenBehindFor(Duration.ZERO)).isTrue();

        await().until(() -> {
            index.catchUp(store.database());
            return !known.hasBeenBehindFor(Duration.ZERO);
        });

        assertThat(new File().commit(many.get(9_999), Payments.of("OTHER", "10.50", TODAY)))
                .containsExactly(REPEAT, NEW);
    }

    @Test
    void groupsAreCompressedOnceTheKeysArePacked() {
        index.requireReady(store.database());
        new File()
                .commit(
                        "ACME",
                        500,
                        IntStream.range(0, 500)
                                .mapToObj(i -> Payments.of("INV-" + i, "10.50", TODAY))
                                .toList());

        Optional<String> method = store.database()
                .call(tx ->
                        tx.first("SELECT pg_column_compression(payments) FROM payment_group", row -> row.getString(1)));
        assertThat(method).contains("lz4");
    }

    @Test
    void valuesAreComparedNormalised() {
        new File().commit(INVOICE);
        Payment retyped = Payments.of(" inv-1 ", "10.5000", TODAY)
                .withParties(DEBTOR.withName("ACME"), CREDITOR.withAccount("de89 3704 0044 0532 0130 00"))
                .withNarrative("Second try");
        assertThat(new File().commit(retyped)).containsExactly(REPEAT);
    }

    @Test
    void anAmendmentDoesNotChangeTheKey() {
        new File().commit(INVOICE);
        PaymentEntry amended = new PaymentEntry("F", 0, INVOICE);
        amended.amend(Payments.of("OTHER", "99", TODAY.plusDays(40)));
        store.database()
                .run(tx -> new DuplicateKeys(tx, index, "ACME", 1, false)
                        .prepare(List.of(amended))
                        .run());
        assertThat(verdict(amended)).isEqualTo(REPEAT);
    }

    @ParameterizedTest
    @CsvSource({"-6, new", "-5, held IDEM_003", "1, held IDEM_003", "5, held IDEM_003", "6, new"})
    void aValueDateUpToFiveDaysApartIsHeld(int days, String expected) {
        new File().commit(INVOICE);
        assertThat(new File().commit(later(days))).containsExactly(expected);
    }

    @Test
    void aPaymentThatDiffersInAnyPartOfTheKeyIsNew() {
        new File().commit(INVOICE);
        assertThat(new File()
                        .commit(
                                Payments.of("INV-2", "10.50", TODAY),
                                UNREFERENCED,
                                INVOICE.withAmount(new BigDecimal("105"), "EUR"),
                                INVOICE.withAmount(INVOICE.amount(), "USD"),
                                INVOICE.withParties(DEBTOR.withAccount("1"), CREDITOR),
                                INVOICE.withParties(DEBTOR, CREDITOR.withAccount("1")),
                                later(31)))
                .containsOnly(NEW);
    }

    @Test
    void partnersDoNotShareKeys() {
        new File().commit(INVOICE);
        assertThat(new File().commit("GLOBEX", 10, List.of(INVOICE))).containsExactly(NEW);
    }

    @Test
    void equalPaymentsWithNoReferenceArePaidInOneFileAndHeldInTheNext() {
        Payment notProvided = Payments.of("NOTPROVIDED", "10.50", TODAY);
        assertThat(new File().commit("ACME", 2, List.of(UNREFERENCED, notProvided, UNREFERENCED)))
                .containsOnly(NEW);
        assertThat(new File().commit(notProvided, UNREFERENCED, UNREFERENCED.withValueDate(TODAY.plusDays(30))))
                .containsExactly(HELD, HELD, NEW);
    }

    @Test
    void twentyThousandEqualPaymentsWithNoReferenceAreAllPaidOnce() {
        List<Payment> payments = Collections.nCopies(20_000, UNREFERENCED);
        assertThat(new File().commit("ACME", 1000, payments)).hasSize(20_000).containsOnly(NEW);
        assertThat(new File().commit("ACME", 1000, payments)).hasSize(20_000).containsOnly(HELD);
    }

    @Test
    void aRejectedPaymentGivesUpItsKeyToTheNextOneOnly() {
        File first = new File();
        first.commit(INVOICE, UNREFERENCED);
        first.answer(PaymentState.REJECTED);
        assertThat(new File().commit(INVOICE, UNREFERENCED)).containsExactly(NEW, NEW);
        assertThat(new File().commit(INVOICE, UNREFERENCED)).containsExactly(REPEAT, HELD);
    }

    @ParameterizedTest
    @CsvSource({
        "POSTED,   89, 400, rejected IDEM_002",
        "POSTED,   90,  90, rejected IDEM_002",
        "POSTED,  400,  89, rejected IDEM_002",
        "POSTED,   91,  91, new",
        "SETTLING, 89,  89, rejected IDEM_002",
        "SETTLING, 91,  91, new",
        "IN_DOUBT, 400, 400, rejected IDEM_002"
    })
    void aKeyLastsNinetyDaysFromTheLaterOfValueDateAndFinalState(
            PaymentState state, int valueDateAge, int stateAge, String expected) {
        File first = new File();
        first.commit(later(-valueDateAge));
        first.answer(state);
        store.update("UPDATE group_state SET changed_at = now() - ? * interval '1 day'", stateAge);
        assertThat(new File().commit(later(-valueDateAge))).containsExactly(expected);
    }

    @Test
    void aFileThatIsRolledBackLeavesNoKey() {
        try (Transaction tx = store.database().begin()) {
            new File()
                    .take(tx, "ACME", 1, List.of(INVOICE, later(1), UNREFERENCED))
                    .store();
        }
        assertThat(store.count("key_run")).isZero();
        assertThat(new File().commit(INVOICE, UNREFERENCED)).containsExactly(NEW, NEW);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ofTwoRacingFilesTheSecondWaitsForTheFateOfTheFirst(boolean firstCommits) {
        File first = new File();
        File second = new File(new KeyIndex());
        CompletableFuture<Boolean> stored;
        try (Transaction tx = store.database().begin()) {
            assertThat(first.take(tx, "ACME", 10, List.of(INVOICE)).store()).isTrue();
            stored = CompletableFuture.supplyAsync(() -> store.database()
                    .call(other ->
                            second.take(other, "ACME", 10, List.of(later(5))).store()));
            await().until(() -> store.count("pg_locks WHERE NOT granted") == 1);
            if (firstCommits) {
                tx.commit();
            }
        }
        assertThat(stored.join()).isEqualTo(!firstCommits);
    }

    @Test
    void aFileThatWaitsForThePartnersLockLeavesTheIndexToItsHolder() {
        File holder = new File();
        File waiter = new File();
        CompletableFuture<Boolean> stored;
        try (Transaction tx = store.database().begin()) {
            FileTable.lockAcceptance(tx, "ACME");
            DuplicateKeys keys = holder.take(tx, "ACME", 10, List.of(INVOICE));
            stored = CompletableFuture.supplyAsync(() -> store.database().call(other -> {
                // PostgreSQL cannot see a deadlock with a monitor.
                other.update("SET LOCAL lock_timeout = '10s'");
                return waiter.take(other, "ACME", 10, List.of(UNREFERENCED)).store();
            }));
            await().until(() -> store.count("pg_locks WHERE NOT granted") == 1);
            assertThat(keys.store()).isTrue();
            tx.commit();
        }
        assertThat(stored.join()).isTrue();
    }

    @Test
    void aFileIsNotOvertakenByOneWithOtherPayments() {
        File slow = new File();
        File quick = new File();
        try (Transaction tx = store.database().begin()) {
            DuplicateKeys keys = slow.take(tx, "ACME", 10, List.of(INVOICE));
            quick.commit(later(6), UNREFERENCED);
            assertThat(keys.store()).isTrue();
        }
    }

    @Test
    void aNodeForgetsWhatARestoredDatabaseHasForgottenAndSeesWhatTookItsPlace() {
        Payment other = Payments.of("INV-2", "1", TODAY);
        new File().commit(INVOICE);
        assertThat(new File().commit(INVOICE)).containsExactly(REPEAT);
        new File(new KeyIndex()).commit(other);
        store.update("""
                WITH lost AS (DELETE FROM key_run WHERE id = (SELECT min(id) FROM key_run) RETURNING id),
                later AS (DELETE FROM key_run WHERE id = (SELECT max(id) FROM key_run) RETURNING *)
                INSERT INTO key_run OVERRIDING SYSTEM VALUE
                SELECT partner_id, period, lost.id, file_id, base_position, keys FROM later, lost""");

        assertThat(new File().commit(other, INVOICE)).containsExactly(REPEAT, NEW);
    }

    @Test
    void largeFilesOnSeveralNodesGetTheVerdictsOfThePlainRules() {
        Random random = new Random(7);
        List<KeyIndex> nodes = List.of(index, new KeyIndex());
        Map<String, List<Integer>> taken = new HashMap<>();
        for (int size : new int[] {40_000, 3, 700, 1, 20_000}) {
            List<Payment> payments = new ArrayList<>();
            List<String> expected = new ArrayList<>();
            for (int i = 0; i < size; i++) {
                String reference = "R" + random.nextInt(30_000);
                int day = random.nextInt(40);
                List<Integer> days = taken.computeIfAbsent(reference, unused -> new ArrayList<>());
                payments.add(Payments.of(reference, "1", TODAY.plusDays(day)));
                expected.add(
                        days.contains(day) ? REPEAT : days.stream().anyMatch(d -> Math.abs(d - day) <= 5) ? HELD : NEW);
                days.add(day);
            }
            assertThat(new File(nodes.get(random.nextInt(2))).commit("ACME", 2000, payments))
                    .isEqualTo(expected);
        }
    }

    @Test
    void theKeysOfFormatOneCountOnceItsLastNodeHasStopped() {
        LocalDate day = TODAY.plusDays(3);
        File old = new File();
        old.commit(Payments.of("A", "1", day), Payments.of("B", "1", day));
        store.update("""
                DELETE FROM key_run; DROP TABLE IF EXISTS payment_key, key_space; CREATE TABLE key_space ();
                CREATE TABLE payment_key (fingerprint uuid, file_id bigint, slot integer, position integer, value_date date);
                INSERT INTO node (id) VALUES ('old')""");
        store.update("""
                INSERT INTO payment_key SELECT fingerprint::uuid, ?, 0, position, ?
                FROM (VALUES ('00000700-2495-6b71-02cb-9460982c5eb5', 0), ('0000070d-0f22-ec70-61da-e343528de364', 1)) k (fingerprint, position)""", old.id, day);
        KeyIndex upgraded = new KeyIndex();
        assertThatThrownBy(() -> upgraded.requireReady(store.database())).hasMessageContaining("last release");

        store.database().run(tx -> NodeTable.confirmDead(tx, "old"));
        upgraded.requireReady(store.database());

        assertThat(new File(upgraded)
                        .commit(
                                Payments.of(" inv-1", "10.50", day),
                                Payments.of("NOTPROVIDED", "1200.00", day),
                                later(30)))
                .containsExactly(REPEAT, HELD, NEW);
        assertThat(store.count("pg_tables WHERE tablename = 'payment_key'")).isZero();
    }

    @Test
    void storedKeysStayTheSame() {
        new File().commit(INVOICE.withValueDate(LocalDate.of(2027, 1, 4)));
        assertThat(store.count("key_run WHERE period = 1301 AND encode(keys, 'hex') = '02cb9460982c5eb5adc58000'"))
                .isOne();
    }

    private static Payment later(int days) {
        return INVOICE.withValueDate(TODAY.plusDays(days));
    }

    private static String verdict(PaymentEntry entry) {
        return entry.problem() == null
                ? NEW
                : (entry.isRejected() ? "rejected " : "held ") + entry.problem().code();
    }

    /** Takes keys and stores groups in the order that intake does. */
    private final class File {
        private final long id = store.receiveFile();
        private final Claim claim = store.claimPayments().orElseThrow();
        private final StateMachine machine = new StateMachine(claim);
        private final List<PaymentEntry> entries = new ArrayList<>();

        private final KeyIndex node;

        File() {
            this(index);
        }

        File(KeyIndex node) {
            this.node = node;
        }

        List<String> commit(Payment... payments) {
            return commit("ACME", payments.length, List.of(payments));
        }

        List<String> commit(String partner, int groupSize, List<Payment> payments) {
            store.database()
                    .call(tx -> {
                        DuplicateKeys keys = take(tx, partner, groupSize, payments);
                        assertThat(keys.store()).isTrue();
                        return keys;
                    })
                    .committed();
            return entries.stream().map(DuplicateKeysTest::verdict).toList();
        }

        DuplicateKeys take(Transaction tx, String partner, int groupSize, List<Payment> payments) {
            payments.forEach(payment -> entries.add(new PaymentEntry(FileIds.text(id), entries.size(), payment)));
            DuplicateKeys keys = new DuplicateKeys(tx, node, partner, id, false);
            for (List<PaymentEntry> group : Lists.partition(entries, groupSize)) {
                keys.prepare(group).run();
                machine.insert(
                        tx,
                        group.get(0).position(),
                        Lists.transform(group, entry -> Payments.stored(entry.submitted())),
                        IntStream.range(0, group.size())
                                .filter(i -> group.get(i).problem() != null)
                                .mapToObj(i -> Change.verdict(i, group.get(i)))
                                .toList(),
                        true);
            }
            // No later file may find this one's work free, however slow the machine.
            tx.update("UPDATE work SET leased_until = 'infinity' WHERE file_id = ?", id);
            return keys;
        }

        /** Sends the file's one group, and records the same outcome for all of it. */
        void answer(PaymentState state) {
            store.database().run(tx -> {
                for (PaymentEntry entry : entries) {
                    machine.move(tx, 0, List.of(Change.intent(entry.position(), "")));
                    machine.record(tx, 0, List.of(new Change(entry.position(), state, REFUSED, "")), List.of());
                }
            });
        }
    }
}
