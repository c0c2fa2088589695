package io.h2h.api;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;

/**
 * One credit transfer, whatever format it came in. Text that the file does not give is the empty string.
 *
 * @param line where the payment starts in its file, from 1; 0 if the format has no lines
 * @param batchId the batch that it belongs to ({@code PmtInfId})
 * @param reference the partner's own reference ({@code EndToEndId})
 * @param amount in major units, never rounded; zero only on a payment that its reader rejected
 * @param valueDate {@link #NO_DATE} only on a payment that its reader rejected
 * @param details what else clearing needs, such as {@code purpose}, {@code uetr} or {@code chargeBearer}
 */
public record Payment(
        int line,
        String batchId,
        String instructionId,
        String reference,
        Party debtor,
        Party creditor,
        BigDecimal amount,
        String currency,
        LocalDate valueDate,
        String narrative,
        Map<String, String> details) {

    /** Stands for a value date that could not be read. */
    public static final LocalDate NO_DATE = LocalDate.of(0, 1, 1);

    public Payment {
        requireNonNull(batchId, "batchId");
        requireNonNull(instructionId, "instructionId");
        requireNonNull(reference, "reference");
        requireNonNull(debtor, "debtor");
        requireNonNull(creditor, "creditor");
        requireNonNull(amount, "amount");
        requireNonNull(currency, "currency");
        requireNonNull(valueDate, "valueDate");
        requireNonNull(narrative, "narrative");
        details = Map.copyOf(details);
    }

    /** False for an empty reference and for ISO's {@code NOTPROVIDED}. */
    public boolean hasReference() {
        return !reference.isBlank() && !reference.strip().equalsIgnoreCase("NOTPROVIDED");
    }

    public Payment withParties(Party newDebtor, Party newCreditor) {
        return new Payment(
                line,
                batchId,
                instructionId,
                reference,
                newDebtor,
                newCreditor,
                amount,
                currency,
                valueDate,
                narrative,
                details);
    }

    public Payment withAmount(BigDecimal newAmount, String newCurrency) {
        return new Payment(
                line,
                batchId,
                instructionId,
                reference,
                debtor,
                creditor,
                newAmount,
                newCurrency,
                valueDate,
                narrative,
                details);
    }

    public Payment withValueDate(LocalDate newDate) {
        return new Payment(
                line,
                batchId,
                instructionId,
                reference,
                debtor,
                creditor,
                amount,
                currency,
                newDate,
                narrative,
                details);
    }

    public Payment withNarrative(String newNarrative) {
        return new Payment(
                line,
                batchId,
                instructionId,
                reference,
                debtor,
                creditor,
                amount,
                currency,
                valueDate,
                newNarrative,
                details);
    }

    public Payment withDetails(Map<String, String> newDetails) {
        return new Payment(
                line,
                batchId,
                instructionId,
                reference,
                debtor,
                creditor,
                amount,
                currency,
                valueDate,
                narrative,
                newDetails);
    }
}
