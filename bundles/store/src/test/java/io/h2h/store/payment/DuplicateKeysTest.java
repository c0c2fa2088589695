package io.h2h.store.payment;

import static io.h2h.store.payment.Payments.CREDITOR;
import static io.h2h.store.payment.Payments.DEBTOR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.Lists;
import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.step.PaymentEntry;
import io.h2h.store.TestDatabase;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import io.h2h.store.work.Claim;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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
        store.database().run(tx -> new DuplicateKeys(tx, "ACME", 1).take(List.of(amended)));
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
            new File().take(tx, "ACME", 1, List.of(INVOICE, later(1), UNREFERENCED));
        }
        assertThat(store.count("payment_key")).isZero();
        assertThat(new File().commit(INVOICE, UNREFERENCED)).containsExactly(NEW, NEW);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ofTwoRacingFilesTheSecondWaitsForTheFateOfTheFirst(boolean firstCommits) {
        // With the partner's key space already there, only the keys themselves can make the second wait.
        new File().commit(Payments.of("EARLIER", "1", TODAY));
        File first = new File();
        File second = new File();
        CompletableFuture<List<String>> verdicts;
        try (Transaction tx = store.database().begin()) {
            first.take(tx, "ACME", 10, List.of(INVOICE, UNREFERENCED));
            verdicts = CompletableFuture.supplyAsync(() -> second.commit(UNREFERENCED, INVOICE, later(2)));
            await().until(() -> store.count("pg_locks WHERE NOT granted") == 1);
            if (firstCommits) {
                tx.commit();
            }
        }
        assertThat(verdicts.join()).isEqualTo(firstCommits ? List.of(HELD, REPEAT, HELD) : List.of(NEW, NEW, HELD));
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

        List<String> commit(Payment... payments) {
            return commit("ACME", payments.length, List.of(payments));
        }

        List<String> commit(String partner, int groupSize, List<Payment> payments) {
            store.database().run(tx -> take(tx, partner, groupSize, payments));
            return entries.stream().map(DuplicateKeysTest::verdict).toList();
        }

        void take(Transaction tx, String partner, int groupSize, List<Payment> payments) {
            payments.forEach(payment -> entries.add(new PaymentEntry(FileIds.text(id), entries.size(), payment)));
            DuplicateKeys keys = new DuplicateKeys(tx, partner, id);
            for (List<PaymentEntry> group : Lists.partition(entries, groupSize)) {
                keys.take(group);
                machine.insert(
                        tx,
                        group.get(0).position(),
                        Lists.transform(group, entry -> Payments.stored(entry.submitted())),
                        IntStream.range(0, group.size())
                                .filter(index -> group.get(index).problem() != null)
                                .mapToObj(index -> Change.verdict(index, group.get(index)))
                                .toList(),
                        true);
            }
            // No later file may find this one's work free, however slow the machine.
            tx.update("UPDATE work SET leased_until = 'infinity' WHERE file_id = ?", id);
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
