package io.h2h.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.host.operator.Reviews.Period;
import io.h2h.host.operator.Reviews.Result;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.payment.Settlement;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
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
    }

    private Period minutesAgo(int from, int until) {
        Instant now = store.database().call(Settlement::now);
        return new Period(now.minusSeconds(60L * from), now.minusSeconds(60L * until));
    }

    private void load(@Nullable Period complete, boolean afterRestore, String... rows) throws IOException {
        String csv = "\uFEFFPayment_Id,reference,amount,currency\n" + String.join("\n", rows);
        reviews.loadExtract(
                "core.csv",
                new ByteArrayInputStream(csv.getBytes(UTF_8)),
                complete,
                afterRestore,
                "ann",
                findings::add);
    }
}
