package io.h2h.sandbox.traffic;

import io.h2h.sandbox.LedgerEntry;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.Ibans;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.payments.SandboxBank;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Currency;
import java.util.stream.IntStream;

/**
 * What is due for one run of payments, in however many files it was sent, in about 12 bytes a payment. All are in whole
 * cents. Positions count from 1, as in a payment's id.
 */
final class PaymentRun {
    private final GeneratedPayments payments;
    private final long[] cents;
    private final int[] accountsHash;
    private final BitSet payable = new BitSet();
    private final BitSet ownBank = new BitSet();
    private final BitSet posted = new BitSet();
    private final BitSet inDoubt = new BitSet();

    PaymentRun(GeneratedPayments payments) {
        this.payments = payments;
        cents = new long[payments.count() + 1];
        accountsHash = new int[payments.count() + 1];
        int position = 0;
        for (PaymentOrder payment : payments) {
            boolean own = SandboxBank.owns(payment.creditAccount());
            String credit = own
                    ? SandboxBank.accountId(payment.creditAccount())
                    : SandboxBank.settlementAccount(Currency.getInstance(payment.currency()));
            position++;
            cents[position] = payment.amount().movePointRight(2).longValueExact();
            accountsHash[position] = hash(SandboxBank.accountId(payment.debitAccount()), credit, payment.currency());
            payable.set(position, Ibans.hasRightCheckDigits(payment.creditAccount()));
            ownBank.set(position, own);
        }
    }

    GeneratedPayments payments() {
        return payments;
    }

    boolean isPayable(int position) {
        return payable.get(position);
    }

    String statusOncePaid(int position) {
        return ownBank.get(position) ? "ACSC" : "ACSP";
    }

    boolean matches(int position, LedgerEntry entry) {
        return accountsHash[position] == hash(entry.debitAccount(), entry.creditAccount(), entry.currency())
                && entry.amount().compareTo(BigDecimal.valueOf(cents[position], 2)) == 0;
    }

    /** False if it had a posting already. */
    boolean notePosting(int position) {
        boolean isFirst = !posted.get(position);
        posted.set(position);
        return isFirst;
    }

    void noteDoubt(int position) {
        inDoubt.set(position);
    }

    int doubts() {
        return inDoubt.cardinality();
    }

    /** Those with a wrong IBAN. */
    int unpayable() {
        return payments.count() - payable.cardinality();
    }

    /** The positions that were to be paid, and are neither paid nor reported as in doubt. */
    IntStream lost() {
        return payable.stream().filter(position -> !posted.get(position) && !inDoubt.get(position));
    }

    private static int hash(String debit, String credit, String currency) {
        return (debit + " " + credit + " " + currency).hashCode();
    }
}
