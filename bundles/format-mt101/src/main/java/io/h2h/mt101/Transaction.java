package io.h2h.mt101;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.prowidesoftware.swift.model.field.Field23E;
import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.format.PaymentSink;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one sequence B into a payment. The first thing wrong with it is the reason for its rejection. */
final class Transaction {
    private static final int CURRENCY_CHARS = 3;
    private static final int MAX_AMOUNT_CHARS = 15;
    private static final CharMatcher LETTER = CharMatcher.inRange('A', 'Z');
    private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
    private static final String NO_REFERENCE = "NONREF";
    private static final String CONVERSION = "a currency conversion";
    private static final Map<String, String> CHARGE_BEARERS = Map.of("OUR", "DEBT", "BEN", "CRED", "SHA", "SHAR");

    private final Request request;
    private final Sequence fields;
    private final Details details = new Details();
    private @Nullable Problem problem;

    Transaction(Request request, Sequence fields) {
        this.request = request;
        this.fields = fields;
    }

    void handTo(PaymentSink sink) {
        Tag reference = fields.required(Slot.REFERENCE);
        Tag money = fields.required(Slot.AMOUNT);
        fields.instructions().forEach(this::readInstruction);
        refuseConversion();
        note(request.dateProblem());
        BigDecimal amount = readAmount(money);
        Party debtor = withBank(request.customerOf(fields), request.inEither(Slot.SERVICING_BANK, fields), "debtor");
        Tag beneficiary = fields.required(Slot.BENEFICIARY);
        note(Customers.faultOfBeneficiary(beneficiary));
        Party creditor = withBank(Customers.read(beneficiary), fields.optional(Slot.CREDITOR_BANK), "creditor");
        readDetails();
        Tag remittance = fields.optional(Slot.REMITTANCE);
        Payment payment = new Payment(
                reference.line(),
                request.batchId(),
                "",
                reference.value().equals(NO_REFERENCE) ? "" : reference.value(),
                debtor,
                creditor,
                amount,
                currencyOf(money.value()),
                request.date(),
                remittance == null ? "" : remittance.onOneLine(),
                details.all());
        if (problem == null) {
            sink.accept(payment);
        } else {
            sink.reject(payment, problem);
        }
    }

    private void readInstruction(Tag tag) {
        String code = requireNonNullElse(new Field23E(tag.value()).getComponent1(), "");
        switch (code) {
            case "URGP", "RTGS", "NETS" -> details.add("serviceLevel", code);
            case "INTC", "CORT" -> details.add("categoryPurpose", code);
            case "PHON", "REPA" -> details.add("instructionForCreditorAgent", tag);
            case "CHQB" -> refuse(tag, "a cheque");
            case "EQUI" -> refuse(tag, CONVERSION);
            case "CMSW", "CMTO", "CMZB" -> refuse(tag, "a sweep, topping or zero balancing");
            case "OTHR" -> refuse(tag, "a service agreed apart");
            default -> note(tag.problem(ErrorCode.VAL_013, "is not an instruction code of an MT101"));
        }
    }

    private void refuseConversion() {
        refuse(fields.optional(Slot.ORIGINAL_AMOUNT), CONVERSION);
        refuse(fields.optional(Slot.RATE), CONVERSION);
        Tag deal = fields.optional(Slot.DEAL);
        if (deal != null && !deal.value().equals(NO_REFERENCE)) {
            refuse(deal, CONVERSION);
        }
    }

    /** Prowide reads whatever looks like a number; only the one form that SWIFT allows is safe to pay. */
    private BigDecimal readAmount(Tag tag) {
        String currency = currencyOf(tag.value());
        if (currency.isEmpty()) {
            note(tag.problem(ErrorCode.VAL_007, "does not start with a currency code"));
            return BigDecimal.ZERO;
        }
        String figure = tag.value().substring(CURRENCY_CHARS);
        if (figure.length() > MAX_AMOUNT_CHARS
                || figure.startsWith(",")
                || !DIGIT.removeFrom(figure).equals(",")) {
            note(tag.problem(
                    ErrorCode.VAL_004,
                    "is not an amount of up to 14 digits with one decimal comma, such as EUR1250,50 or EUR1250,"));
            return BigDecimal.ZERO;
        }
        return new BigDecimal(figure.replace(',', '.'));
    }

    private static String currencyOf(String money) {
        String start = money.substring(0, Math.min(CURRENCY_CHARS, money.length()));
        return start.length() == CURRENCY_CHARS && LETTER.matchesAllOf(start) ? start : "";
    }

    private Party withBank(Party party, @Nullable Tag tag, String side) {
        Institution bank = Institution.read(tag);
        bank.addTo(details, side);
        if (tag != null && !tag.name().endsWith("D") && bank.id().isEmpty()) {
            note(tag.problem(ErrorCode.VAL_012, "names no bank: give a BIC, or a clearing code such as //SC400515"));
        }
        return party.withBank(bank.id());
    }

    private void readDetails() {
        Tag charges = fields.required(Slot.CHARGES);
        String bearer = CHARGE_BEARERS.get(charges.value());
        if (bearer == null) {
            note(charges.problem(ErrorCode.VAL_013, "is not OUR, BEN or SHA"));
        } else {
            details.add("chargeBearer", bearer);
        }
        details.add("uetr", request.takeUetr());
        details.add("ultimateDebtor", request.inEither(Slot.INSTRUCTING_PARTY, fields));
        details.add("intermediaryAgent1", fields.optional(Slot.INTERMEDIARY));
        details.add("regulatoryReporting", fields.optional(Slot.REGULATORY_REPORTING));
        details.add("chargesAccount", fields.optional(Slot.CHARGES_ACCOUNT));
    }

    private void refuse(@Nullable Tag tag, String service) {
        if (tag != null) {
            note(tag.problem(ErrorCode.VAL_015, "asks for " + service + ", which is not carried out"));
        }
    }

    private void note(@Nullable Problem found) {
        if (problem == null) {
            problem = found;
        }
    }
}
