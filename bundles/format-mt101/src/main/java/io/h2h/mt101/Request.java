package io.h2h.mt101;

import static java.util.Objects.requireNonNullElse;

import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the transactions of one message share. */
final class Request {
    private static final DateTimeFormatter DATE =
            DateTimeFormatter.ofPattern("uuMMdd", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);

    private final Sequence general;
    private final String batchId;
    private final LocalDate date;
    private final @Nullable Party customer;
    private String uetr;

    Request(Sequence general, Header header) {
        this.general = general;
        Tag reference = general.required(Slot.MESSAGE_REFERENCE);
        batchId = requireNonNullElse(general.optional(Slot.CUSTOMER_REFERENCE), reference)
                .value();
        date = dateOf(general.required(Slot.DATE));
        Tag ordering = general.optional(Slot.ORDERING_CUSTOMER);
        customer = ordering == null ? null : Customers.read(ordering);
        uetr = header.uetr();
    }

    String batchId() {
        return batchId;
    }

    LocalDate date() {
        return date;
    }

    @Nullable
    Problem dateProblem() {
        return date.equals(Payment.NO_DATE)
                ? general.required(Slot.DATE).problem(ErrorCode.VAL_009, "is not a date as YYMMDD")
                : null;
    }

    /** A UETR stands for one payment, so only the first transaction gets the message's. */
    String takeUetr() {
        String taken = uetr;
        uetr = "";
        return taken;
    }

    Party customerOf(Sequence transaction) {
        Tag tag = inEither(Slot.ORDERING_CUSTOMER, transaction);
        if (tag == null) {
            throw transaction.lacks(Slot.ORDERING_CUSTOMER);
        }
        return customer == null ? Customers.read(tag) : customer;
    }

    /** A field that is given once for the message or in its transactions, but never in both. */
    @Nullable
    Tag inEither(Slot slot, Sequence transaction) {
        Tag shared = general.optional(slot);
        Tag own = transaction.optional(slot);
        if (shared != null && own != null) {
            throw own.fault(ErrorCode.FILE_002, "is given in sequence A too, in line " + shared.line());
        }
        return own == null ? shared : own;
    }

    private static LocalDate dateOf(Tag tag) {
        try {
            return LocalDate.parse(tag.value(), DATE);
        } catch (DateTimeParseException e) {
            return Payment.NO_DATE;
        }
    }
}
