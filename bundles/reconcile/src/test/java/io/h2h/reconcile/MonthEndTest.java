package io.h2h.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.host.operator.Reconciliations;
import io.h2h.host.operator.Reconciliations.Basis;
import io.h2h.host.operator.Reconciliations.Difference;
import io.h2h.host.operator.Reconciliations.Period;
import io.h2h.host.operator.Reconciliations.Total;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.StoredPayment;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MonthEndTest extends PostedFiles implements Reconciliations.Output {
    private static final LocalDate LAST = LocalDate.of(2027, 3, 31);
    private static final Period MARCH = new Period(LAST.withDayOfMonth(1), LAST, Basis.POSTED);

    private final List<String> lines = new ArrayList<>();

    @Override
    public void begin(ZoneId zone) {
        lines.clear();
    }

    @Override
    public void total(Total total) {
        lines.add(total.status() + " " + total.state() + " " + total.count() + " " + total.amount());
    }

    @Override
    public void difference(Difference difference) {
        lines.add(difference.kind() + " " + difference.paymentId());
    }

    @Test
    void aPaymentCountsOnTheBanksDayOfItsPosting() throws IOException {
        post("PPC", "CCXR");
        record(settled(3), returned(4, "R4"));
        // Summer time has begun: the second group is posted at midnight in Berlin.
        date("2027-03-30T10:00:00Z", "2027-03-31T21:59:59Z");
        store.update("UPDATE payment_journal SET at = at + interval '1 s' WHERE first_position = 3");

        reconcile(MARCH);
        assertThat(lines)
                .containsExactly(
                        "ACSC POSTED 2 21.00", "ACSP SETTLING 1 10.50", "PDNG READY 1 10.50", "RJCT REJECTED 1 10.50");
        reconcile(new Period(LAST.plusDays(1), LAST.plusDays(1), Basis.POSTED));
        assertThat(lines).containsExactly("ACSC SETTLED 1 10.50", "RJCT RETURNED 1 10.50");
        reconcile(new Period(LAST, LAST, Basis.RECEIVED));
        assertThat(lines).isEmpty();
    }

    @Test
    void differencesAreListedInBothDirections() throws IOException {
        post("PPPP", "CCXC", "P");
        record(returned(5, "R5"));
        date("2027-03-10T10:00:00Z", "2027-03-10T10:00:00Z");
        store.update("UPDATE payment_journal SET at = '2027-04-02' WHERE first_position = 8");

        long found = reconcile(
                MARCH,
                "payment_id,reference,amount,account",
                id(0) + ",T0,10.5,0006820101",
                id(0) + ",T0,10.5,2",
                id(2) + ",T2,10.51,",
                id(3) + ",T3,10.50,6820101",
                id(4) + ",T4,10.50,SETTLE",
                id(4) + ",T44,10.50,SETTLE",
                id(5) + ",T5,10.50," + DEBTOR,
                id(6) + ",T6,10.50,",
                id(7) + ",T7,10.50,SETTLE",
                id(7) + ",T7,10.50,SETTLE",
                id(8) + ",T8,10.50,",
                id(9) + ",T9,1,");

        assertThat(found).isEqualTo(8);
        assertThat(lines)
                .endsWith(
                        "NOT_IN_CORE " + id(1),
                        "AMOUNT_DIFFERS " + id(2),
                        "ACCOUNT_DIFFERS " + id(3),
                        "TWICE_IN_CORE " + id(4),
                        "ONLY_IN_CORE " + id(6),
                        "TWICE_IN_CORE " + id(7),
                        "OUTSIDE_PERIOD " + id(8),
                        "ONLY_IN_CORE " + id(9));
    }

    @Test
    void moreAccountsThanMemoryHoldsAndAnAbsurdAmountAreStillTotalled() throws IOException {
        post();
        List<StoredPayment> payments = IntStream.range(0, 12_000)
                .mapToObj(i -> payment("A" + i % 6000, i == 0 ? "1E+999999999" : "1.00", true))
                .toList();
        store.database().run(tx -> machine.insert(tx, 0, payments, List.of(), true));
        date("2027-03-10T10:00:00Z", "2027-03-10T10:00:00Z");

        reconcile(MARCH);

        assertThat(lines)
                .hasSize(6000)
                .startsWith("PDNG READY 2 1.00")
                .containsOnly("PDNG READY 2 1.00", "PDNG READY 2 2.00");
    }

    @Test
    void zerosAfterTheLastDecimalDoNotKeepAnAmountOutOfItsTotal() throws IOException {
        post();
        List<StoredPayment> payments = Stream.of(
                        "1250.0000000000", "0.25" + "0".repeat(20_000), "7.000000001", "1E-999999999", "0E-999999999")
                .map(amount -> payment(DEBTOR, amount, true))
                .toList();
        store.database().run(tx -> {
            machine.insert(tx, 0, payments, List.of(), true);
            machine.move(tx, 0, List.of(Change.intent(0, "core")));
            machine.record(tx, 0, List.of(posted(0, "T0", true)), List.of());
        });
        date("2027-03-10T10:00:00Z", "2027-03-10T10:00:00Z");

        reconcile(MARCH);

        assertThat(lines).containsExactly("ACSC POSTED 1 1250", "PDNG READY 4 0.25");
    }

    private void date(String received, String posted) {
        store.update("UPDATE payment_file SET received_at = ?", Instant.parse(received));
        store.update("UPDATE payment_journal SET at = ?", Instant.parse(posted));
        store.update("UPDATE group_state SET changed_at = ?", Instant.parse(posted));
    }

    private long reconcile(Period period, String... extract) throws IOException {
        return new MonthEnd(books, () -> ZoneId.of("Europe/Berlin"))
                .reconcile(period, extract.length == 0 ? null : csv(extract), "olga", this);
    }
}
