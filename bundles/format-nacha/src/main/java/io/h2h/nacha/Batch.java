package io.h2h.nacha;

import static io.h2h.api.Problem.quote;

import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.format.PaymentSink;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the entries under one batch header into payments. */
final class Batch {
    private static final Set<String> CREDIT_CLASSES = Set.of("PPD", "CCD", "CTX", "WEB", "CIE", "IAT");
    private static final DateTimeFormatter DATE =
            DateTimeFormatter.ofPattern("uuMMdd", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);
    private static final int MIXED = 200;
    private static final int CREDITS_ONLY = 220;
    private static final int DEBITS_ONLY = 225;

    private final AchRecord fileHeader;
    private final AchRecord header;
    private final Faults faults;
    private final String id;
    private final String entryClass;
    private final long serviceClass;
    private final Party company;
    private final LocalDate date;
    private final @Nullable Problem obstacle;

    Batch(AchRecord fileHeader, AchRecord header, String debitAccount, Faults faults) {
        this.fileHeader = fileHeader;
        this.header = header;
        this.faults = faults;
        id = header.get(Field.BATCH_NUMBER);
        entryClass = header.get(Field.ENTRY_CLASS);
        serviceClass = header.number(Field.SERVICE_CLASS);
        if (serviceClass != MIXED && serviceClass != CREDITS_ONLY && serviceClass != DEBITS_ONLY) {
            faults.add(header, Field.SERVICE_CLASS, "is not 200, 220 or 225");
        }
        faults.number(header, Field.BATCH_NUMBER);
        company = new Party(header.get(Field.COMPANY_NAME), debitAccount, "", "");
        date = dateOf(header);
        obstacle = findObstacle();
    }

    String id() {
        return id;
    }

    /** Whether the entry debits or credits the very account that pays this batch. */
    boolean isOnDebitAccount(Entry entry) {
        AchRecord detail = entry.detail();
        return (entry.receivingBank() == header.number(Field.ORIGINATING_BANK)
                        || detail.raw(Field.ROUTING_NUMBER).equals(fileHeader.raw(Field.DESTINATION)))
                && !company.account().isEmpty()
                && company.account().equals(Accounts.normalise(detail.get(Field.ACCOUNT)));
    }

    /** Looks for what rejects the file. */
    void check(Entry entry) {
        AchRecord detail = entry.detail();
        if (serviceClass == (entry.isDebit() ? CREDITS_ONLY : DEBITS_ONLY)) {
            faults.add(
                    detail,
                    Field.TRANSACTION_CODE,
                    "is " + entry.kind() + ", which a batch of service class " + serviceClass + " cannot hold");
        }
        if (detail.number(Field.HAS_ADDENDA) != Math.min(1, entry.addendaCount())) {
            faults.add(detail, Field.HAS_ADDENDA, "does not fit the " + entry.addendaCount() + " addenda that follow");
        }
        if (entryClass.equals("CTX")) {
            faults.expect(detail, Field.CTX_ADDENDA, entry.addendaCount(), ErrorCode.FILE_008);
        }
    }

    void checkControl(AchRecord control) {
        repeats(control, Field.SERVICE_CLASS, Field.SERVICE_CLASS);
        repeats(control, Field.CONTROL_COMPANY_ID, Field.COMPANY_ID);
        repeats(control, Field.ORIGINATING_BANK, Field.ORIGINATING_BANK);
        repeats(control, Field.BATCH_NUMBER, Field.BATCH_NUMBER);
    }

    void hand(Entry entry, PaymentSink sink) {
        Transfer transfer = entryClass.equals("IAT")
                ? International.read(entry, company)
                : Domestic.read(entry, entryClass, company);
        Map<String, String> details = transfer.details();
        details.put("localInstrument", entryClass);
        details.put("creditorAccountType", entry.accountType());
        details.put("debtorId", header.get(Field.COMPANY_ID));
        details.put("entryDescription", header.get(Field.DESCRIPTION));
        Payment payment = new Payment(
                entry.detail().line(),
                id,
                entry.detail().get(Field.TRACE),
                transfer.reference(),
                transfer.debtor(),
                transfer.creditor(),
                BigDecimal.valueOf(entry.cents(), 2),
                "USD",
                date,
                transfer.remittance().isEmpty() ? header.get(Field.DESCRIPTION) : transfer.remittance(),
                details);
        Problem problem = problemOf(entry, transfer);
        if (problem == null) {
            sink.accept(payment);
        } else {
            sink.reject(payment, problem);
        }
    }

    private @Nullable Problem problemOf(Entry entry, Transfer transfer) {
        AchRecord detail = entry.detail();
        if (!entry.isLiveCredit()) {
            return detail.problem(
                    ErrorCode.VAL_015, Field.TRANSACTION_CODE, "is " + entry.kind() + "; only credits are carried out");
        }
        if (obstacle != null) {
            return obstacle;
        }
        if (isOnDebitAccount(entry)) {
            return detail.problem(
                    ErrorCode.VAL_015,
                    Field.ACCOUNT,
                    "would pay itself; the credit that balances a collection is not carried out");
        }
        if (!hasRightCheckDigit(detail.raw(Field.ROUTING_NUMBER))) {
            return detail.problem(ErrorCode.VAL_012, Field.ROUTING_NUMBER, "has the wrong check digit");
        }
        if (entry.addendaCount() > Entry.MAX_ADDENDA) {
            return Problem.atLine(
                    detail.line(),
                    ErrorCode.VAL_013,
                    "the entry has " + entry.addendaCount() + " addenda; the limit is " + Entry.MAX_ADDENDA + ".");
        }
        return transfer.problem();
    }

    /** What keeps every entry of the batch from being paid. */
    private @Nullable Problem findObstacle() {
        if (!CREDIT_CLASSES.contains(entryClass)) {
            return header.problem(ErrorCode.VAL_015, Field.ENTRY_CLASS, "is not PPD, CCD, CTX, WEB, CIE or IAT");
        }
        if (header.get(Field.DESCRIPTION).equalsIgnoreCase("REVERSAL")) {
            return header.problem(ErrorCode.VAL_015, Field.DESCRIPTION, "marks a reversal, which is not carried out");
        }
        Problem conversion = entryClass.equals("IAT") ? International.conversion(header) : null;
        if (conversion != null) {
            return conversion;
        }
        if (date.equals(Payment.NO_DATE)) {
            return header.problem(ErrorCode.VAL_009, Field.EFFECTIVE_DATE, "is not a date as YYMMDD");
        }
        return company.account().isEmpty()
                ? header.problem(
                        ErrorCode.VAL_001,
                        Field.COMPANY_ID,
                        "has no debit account; the profile's 'companyAccounts' or 'debitAccount' must name one")
                : null;
    }

    private void repeats(AchRecord control, Field field, Field inHeader) {
        if (!control.get(field).equals(header.get(inHeader))) {
            faults.add(control, field, "differs from the batch header's " + quote(header.get(inHeader)));
        }
    }

    private static LocalDate dateOf(AchRecord header) {
        try {
            return LocalDate.parse(header.raw(Field.EFFECTIVE_DATE), DATE);
        } catch (DateTimeParseException e) {
            return Payment.NO_DATE;
        }
    }

    private static boolean hasRightCheckDigit(String routingNumber) {
        int sum = 0;
        for (int i = 0; i < routingNumber.length(); i++) {
            int digit = routingNumber.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return false;
            }
            sum += digit * ("371".charAt(i % 3) - '0');
        }
        return sum % 10 == 0;
    }
}
