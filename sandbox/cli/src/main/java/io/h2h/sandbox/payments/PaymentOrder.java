package io.h2h.sandbox.payments;

import java.math.BigDecimal;
import java.time.LocalDate;

/**
 * One payment as a partner writes it; nothing in it need be valid.
 *
 * @param creditBank a BIC or a clearing code; may be empty
 */
public record PaymentOrder(
        String reference,
        String debitAccount,
        String creditAccount,
        String creditBank,
        String beneficiaryName,
        BigDecimal amount,
        String currency,
        LocalDate valueDate,
        String narrative) {

    public PaymentOrder withCreditor(String account, String bank) {
        return new PaymentOrder(
                reference, debitAccount, account, bank, beneficiaryName, amount, currency, valueDate, narrative);
    }

    public PaymentOrder withAmount(BigDecimal newAmount) {
        return new PaymentOrder(
                reference,
                debitAccount,
                creditAccount,
                creditBank,
                beneficiaryName,
                newAmount,
                currency,
                valueDate,
                narrative);
    }

    public PaymentOrder withDebit(String account, LocalDate date) {
        return new PaymentOrder(
                reference, account, creditAccount, creditBank, beneficiaryName, amount, currency, date, narrative);
    }
}
