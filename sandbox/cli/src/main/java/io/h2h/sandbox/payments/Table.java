package io.h2h.sandbox.payments;

import java.util.Iterator;
import java.util.List;
import java.util.stream.StreamSupport;

/** Payments as rows under the default headings, with {@code credit_bank} if a local account number needs it. */
final class Table implements Iterable<List<String>> {
    static final List<String> HEADINGS = List.of(
            "reference",
            "debit_account",
            "credit_account",
            "beneficiary_name",
            "amount",
            "currency",
            "value_date",
            "narrative",
            "credit_bank");
    static final int AMOUNT = HEADINGS.indexOf("amount");

    private final Iterable<PaymentOrder> payments;
    private final int columns;

    Table(Iterable<PaymentOrder> payments) {
        this.payments = payments;
        boolean withBank = StreamSupport.stream(payments.spliterator(), false)
                .anyMatch(payment -> !payment.creditBank().isEmpty() && !Ibans.looksLikeOne(payment.creditAccount()));
        columns = withBank ? HEADINGS.size() : HEADINGS.size() - 1;
    }

    List<String> headings() {
        return HEADINGS.subList(0, columns);
    }

    @Override
    public Iterator<List<String>> iterator() {
        return StreamSupport.stream(payments.spliterator(), false)
                .map(payment -> cells(payment).subList(0, columns))
                .iterator();
    }

    static List<String> cells(PaymentOrder payment) {
        return List.of(
                payment.reference(),
                payment.debitAccount(),
                payment.creditAccount(),
                payment.beneficiaryName(),
                payment.amount().toPlainString(),
                payment.currency(),
                payment.valueDate().toString(),
                payment.narrative(),
                payment.creditBank());
    }
}
