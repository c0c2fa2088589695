package io.h2h.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.host.operator.Reviews.Decision;
import io.h2h.host.operator.Reviews.Period;
import io.h2h.host.operator.Reviews.Result;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.Settlement;
import io.h2h.store.payment.StateMachine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExtractTest extends OneFile {
    @Test
    void aRowSettlesADoubtOnlyIfItsAmountMatchesAndItIsThereOnce() throws IOException {
        sendAndGiveUp(0, 1, 2, 3);
        minutesPass(10);

        load(
                minutesAgo(20, 0),
                false,
                id(0) + ",T1,10.5,EUR",
                id(0) + ",T1,10.50,EUR",
                id(1) + ",T2,10.51,EUR",
                id(2) + ",T3,10.50,NGN",
                id(3) + ",T4,10.50,EUR",
                id(3) + ",T5,10.50,EUR");

        assertThat(results()).containsExactly(Result.POSTED, Result.CONFLICT, Result.CONFLICT, Result.CONFLICT);
        assertThat(states()).isEqualTo("POSTED IN_DOUBT IN_DOUBT IN_DOUBT");
        assertThat(audit(AuditTrail.NO_FILE)).contains("EXTRACT_LOADED By ann: core.csv, 6 rows, SHA-256");
    }

    @Test
    void anExtractAsASpreadsheetSavesItSettlesTheSame() throws IOException {
        sendAndGiveUp(0);
        loadWhole(
                null,
                false,
                "Postings, 4 January\r\n\r\n\"Payment ID\";Reference;Amount\r\n;;\r\n" + id(0) + ";T1;10,50\r\n  \r\n");
        assertThat(results()).containsExactly(Result.POSTED);
    }

    @Test
    void anAbsenceCountsOnlyInAPeriodFromTheIntentToTheLastChance() throws IOException {
        sendAndGiveUp(0);
        minutesPass(10);

        load(null, false);
        load(minutesAgo(9, 0), false);
        load(minutesAgo(20, 6), false);
        assertThatThrownBy(() -> load(minutesAgo(20, -1), false)).hasMessageContaining("must have ended");
        assertThat(states()).startsWith("IN_DOUBT");

        load(minutesAgo(11, 4), false);
        assertThat(states()).startsWith("READY");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SALARY,T2,1.00,EUR", "A-1,,1.00,EUR", "A-1,T2,1e3,EUR", "A-1,T2", "A-1,T2,1.00,\"EUR"})
    void oneBadLineChangesNothing(String line) {
        sendAndGiveUp(0, 1);
        minutesPass(10);

        assertThatThrownBy(() -> load(minutesAgo(20, 0), false, id(0) + ",T1,10.50,EUR", line))
                .isInstanceOf(IllegalArgumentException.class);
        assertThat(states()).startsWith("IN_DOUBT IN_DOUBT");
    }

    @Test
    void aLongExtractIsReadToItsEnd() throws IOException {
        load(
                null,
                false,
                IntStream.range(0, 2500)
                        .mapToObj(n -> "A-" + (n + 1) + ",T" + n + ",1.00,EUR")
                        .toArray(String[]::new));

        assertThat(results()).hasSize(2500).containsOnly(Result.UNKNOWN);
    }

    @Test
    void afterARestoreItMarksWhatTheDatabaseForgotAndListsWhatItNeverKnew() throws IOException {
        hold(1);
        send(2);
        String[] rows = {
            id(0) + ",T1,10.50,EUR", id(1) + ",T2,10.50,EUR", id(2) + ",T3,10.50,EUR", id(7) + ",T4,1.00,EUR"
        };
        load(null, true, rows);
        assertThat(states()).as("while posting goes on").isEqualTo("READY HELD SENDING READY");
        restoreDatabase();
        load(null, false, rows);
        assertThat(states()).as("without the option").isEqualTo("READY HELD SENDING READY");
        findings.clear();

        load(null, true, rows);

        assertThat(results()).containsExactly(Result.POSTED, Result.POSTED, Result.POSTED, Result.UNKNOWN);
        assertThat(states()).isEqualTo("POSTED SETTLING POSTED READY");
        assertThat(control.obstacles().databaseDoubt()).contains("000000FF");
        control.databaseReconciled("ann");
        assertThat(control.obstacles().databaseDoubt()).isNull();
    }

    @Test
    void aPauseOfAllPostingAllowsTheSameButNotForUnscreenedPayments() throws IOException {
        control.pause(null, "Restored from a snapshot.", "ann");
        store.update("UPDATE group_state SET screened = false WHERE first_position = 2");

        load(null, true, id(0) + ",T1,10.50,EUR", id(2) + ",T2,10.50,EUR");

        assertThat(results()).containsExactly(Result.POSTED, Result.CONFLICT);
        assertThat(findings.get(1).detail()).contains("now HELD", "Do not resume");
        assertThat(states()).isEqualTo("POSTED READY HELD READY");
    }

    @Test
    void anAbsenceCountsOnlyForTheExtractsProvider() throws IOException {
        sendAndGiveUp(0);
        doubtWithAnotherProvider();
        minutesPass(10);
        Period period = minutesAgo(20, 0);

        assertThatThrownBy(() -> load(period, false, id(0) + ",T1,10.50,EUR")).hasMessageContaining("core, other");
        assertThat(states()).isEqualTo("IN_DOUBT READY IN_DOUBT READY");

        load(new Period(period.from(), period.until(), "core"), false);
        assertThat(states()).isEqualTo("READY READY IN_DOUBT READY");
    }

    @Test
    void oneProvidersExtractIsNotTakenForThatOfTheOnlyDoubtsLeft() throws IOException {
        pay(0, "T1");
        doubtWithAnotherProvider();
        minutesPass(10);

        load(minutesAgo(20, 0), false, id(0) + ",T1,10.50,EUR");

        assertThat(findings.get(1).detail()).contains("--provider");
        assertThat(states()).isEqualTo("POSTED READY IN_DOUBT READY");
    }

    @Test
    void anExtractWithAnUnknownOrConflictingRowProvesNoAbsence() throws IOException {
        sendAndGiveUp(0);
        minutesPass(10);

        load(minutesAgo(20, 0), false, id(7) + ",T1,10.50,EUR");
        load(minutesAgo(20, 0), false, id(2) + ",T1,10.50,EUR");

        assertThat(results()).containsExactly(Result.UNKNOWN, Result.UNCHANGED, Result.CONFLICT, Result.UNCHANGED);
        assertThat(states()).isEqualTo("IN_DOUBT READY READY READY");
    }

    @Test
    void anExtractThatLacksAKnownPostingProvesNoAbsence() throws IOException {
        pay(2, "T2");
        sendAndGiveUp(0);
        minutesPass(10);
        load(minutesAgo(20, 0), false);
        assertThat(findings.get(0).detail()).contains("no rows", id(2));

        pay(1, "T1");
        minutesPass(1);
        load(minutesAgo(20, 0), false, id(2) + ",T2,10.50,EUR");
        assertThat(findings.get(1).detail()).contains("lacks " + id(1));
        assertThat(states()).startsWith("IN_DOUBT");

        load(minutesAgo(20, 2), false, id(2) + ",T2,10.50,EUR");
        assertThat(states()).as("paid after the period").startsWith("READY");
    }

    @Test
    void afterARestoreAnUnsentPaymentInConflictIsHeld() throws IOException {
        restoreDatabase();

        load(null, true, id(0) + ",T1,10.50,EUR", id(0) + ",T2,10.50,EUR", id(2) + ",T3,9.00,EUR");

        assertThat(results()).containsExactly(Result.CONFLICT, Result.CONFLICT);
        assertThat(states()).isEqualTo("HELD READY HELD READY");
        assertThat(reviews.holds(null, 10))
                .hasSize(2)
                .allMatch(held -> held.reason().contains("may have posted"));
    }

    @Test
    void afterARestoreAHeldPaymentInConflictIsHeldAnewAndAnEarlierReleaseLapses() throws IOException {
        hold(0);
        long release = reviews.propose(Decision.RELEASE, List.of(id(0)), "", "Checked.", "ann", findings::add)
                .id();
        restoreDatabase();

        load(null, true, id(0) + ",T1,9.00,EUR");
        reviews.approve(release, "bob", findings::add);

        assertThat(reviews.holds(null, 10))
                .singleElement()
                .matches(held -> held.reason().startsWith("FIN_006"));
    }

    @Test
    void aPaidPaymentAgreesOnlyUnderItsOwnReference() throws IOException {
        pay(0, "2027-01-04/M1");

        for (String reference : List.of("2027-01-04/M1", "M1", "M2", "2027-01-05/M1")) {
            load(null, false, id(0) + "," + reference + ",10.50,EUR");
        }

        assertThat(results()).containsExactly(Result.AGREED, Result.AGREED, Result.CONFLICT, Result.CONFLICT);
    }

    private void pay(int position, String reference) throws IOException {
        sendAndGiveUp(position);
        load(null, false, id(position) + "," + reference + ",10.50,EUR");
        findings.clear();
    }

    private void doubtWithAnotherProvider() {
        StateMachine machine = new StateMachine(claim);
        store.database().run(tx -> machine.move(tx, 2, List.of(Change.intent(0, "other"))));
        store.database().run(tx -> machine.record(tx, 2, List.of(Change.doubt(0, "Timed out.")), List.of()));
    }

    private Period minutesAgo(int from, int until) {
        Instant now = store.database().call(Settlement::now);
        return new Period(now.minusSeconds(60L * from), now.minusSeconds(60L * until), null);
    }

    private void load(@Nullable Period complete, boolean afterRestore, String... rows) throws IOException {
        String csv = "\uFEFFPayment_Id,reference,amount,currency\n" + String.join("\n", rows);
        loadWhole(complete, afterRestore, csv);
    }

    private void loadWhole(@Nullable Period complete, boolean afterRestore, String csv) throws IOException {
        reviews.loadExtract(
                "core.csv",
                new ByteArrayInputStream(csv.getBytes(UTF_8)),
                complete,
                afterRestore,
                "ann",
                findings::add);
    }
}
