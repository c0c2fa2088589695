package io.h2h.sandbox.payments;

import io.h2h.sandbox.Json;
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

    /** As a single payment, on one line. */
    public String toJson() {
        return Json.MAPPER
                .createObjectNode()
                .put("reference", reference)
                .put("debitAccount", debitAccount)
                .put("creditAccount", creditAccount)
                .put("creditBank", creditBank)
                .put("beneficiaryName", beneficiaryName)
                .put("amount", amount.toPlainString())
                .put("currency", currency)
                .put("valueDate", valueDate.toString())
                .put("narrative", narrative)
                .toString();
    }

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
