package io.h2h.core.posting;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.Payment;
import io.h2h.api.banking.BatchBooking;
import io.h2h.host.step.Routing;
import io.h2h.store.payment.StoredPayment;
import io.h2h.testkit.SamplePayments;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchesTest {
    private static final BatchBooking PREFERRED = new BatchBooking(true, 3);
    private static final Payment PAYMENT = SamplePayments.payment("R", "1.00");
    private static final StoredPayment USUAL = from("1", PAYMENT);

    @Test
    void aRequestHasOneDebitAccountCurrencyAndDateAndAtMostSoManyCredits() {
        StoredPayment otherAccount = from("2", PAYMENT);
        StoredPayment otherCurrency = from("1", PAYMENT.withAmount(PAYMENT.amount(), "CHF"));
        StoredPayment otherDay =
                from("1", PAYMENT.withValueDate(PAYMENT.valueDate().minusDays(1)));
        assertThat(plan(PREFERRED, USUAL, otherAccount, USUAL, otherCurrency, otherDay, otherAccount, USUAL, USUAL))
                .isEqualTo("[0, 2, 6][1, 5][3][4][7]");
    }

    @Test
    void theFilesWishBeatsTheDefault() {
        StoredPayment yes = with(BatchBooking.WISH, "true");
        StoredPayment no = with(BatchBooking.WISH, "false");
        assertThat(plan(PREFERRED, no, no, USUAL, USUAL)).isEqualTo("[0][1][2, 3]");
        assertThat(plan(new BatchBooking(false, 3), yes, yes, USUAL, USUAL)).isEqualTo("[0, 1][2][3]");
        assertThat(plan(BatchBooking.NEVER, yes, yes)).isEqualTo("[0][1]");
    }

    @Test
    void theFilesBatchesStayApartEvenUnderOneId() {
        StoredPayment again = with(BatchBooking.BATCH_NUMBER, "2");
        assertThat(plan(PREFERRED, USUAL, USUAL, again, again)).isEqualTo("[0, 1][2, 3]");

        Payment p = PAYMENT;
        StoredPayment between = from(
                "1",
                new Payment(
                        1,
                        "OTHER",
                        "",
                        "R",
                        p.debtor(),
                        p.creditor(),
                        p.amount(),
                        p.currency(),
                        p.valueDate(),
                        "",
                        Map.of()));
        assertThat(Batches.of(List.of(USUAL, between, USUAL), new int[] {0, 2}, PREFERRED))
                .hasSize(2);
    }

    private static String plan(BatchBooking booking, StoredPayment... payments) {
        return Batches.of(List.of(payments), IntStream.range(0, payments.length).toArray(), booking).stream()
                .map(Arrays::toString)
                .collect(Collectors.joining());
    }

    private static StoredPayment with(String detail, String value) {
        return from("1", PAYMENT.withDetails(Map.of(detail, value)));
    }

    private static StoredPayment from(String debitAccountId, Payment payment) {
        return new StoredPayment(payment, payment, new Routing(debitAccountId, "9", true));
    }
}
