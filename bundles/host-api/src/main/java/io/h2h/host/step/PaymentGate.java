package io.h2h.host.step;

import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.step.PaymentEntry;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What must be true of any payment that is posted: the partner's right to the debit account, an exact amount, and a
 * known way to the creditor. Validation asks early, for a good answer; the host asks again after the last amendment.
 */
public final class PaymentGate {
    /** ISO 20022 amounts have at most 18 digits. */
    private static final int MAX_DIGITS = 18;

    private static final Map<String, Integer> MINOR_UNITS = Currency.getAvailableCurrencies().stream()
            .filter(currency -> currency.getDefaultFractionDigits() >= 0)
            .collect(Collectors.toUnmodifiableMap(Currency::getCurrencyCode, Currency::getDefaultFractionDigits));

    private final FileScope scope;

    public PaymentGate(FileScope scope) {
        this.scope = scope;
    }

    /** The payment's way through the core; null after rejecting the entry. */
    public @Nullable Routing admit(PaymentEntry entry) {
        Payment payment = entry.payment();
        String debit = payment.debtor().account();
        Problem noRight = checkRight(payment);
        if (noRight != null) {
            entry.reject(noRight);
            return null;
        }
        String debitId = Accounts.looksLikeIban(debit) ? scope.bank().accountIdOf(debit) : debit;
        if (debitId == null) {
            return refuse(entry, ErrorCode.VAL_003, "debit account " + Problem.quote(debit) + " is not at this bank.");
        }
        if (payment.valueDate().equals(Payment.NO_DATE)) {
            return refuse(entry, ErrorCode.VAL_009, "the value date is missing.");
        }
        Problem wrongAmount = checkAmount(payment);
        if (wrongAmount != null) {
            entry.reject(wrongAmount);
            return null;
        }
        return route(entry, debitId);
    }

    /** Asked once more just before posting, since a payment can wait longer than a mandate lasts. */
    public @Nullable Problem checkRight(Payment payment) {
        String debit = payment.debtor().account();
        return scope.partner().debitAccounts().contains(debit)
                ? null
                : Problem.at(
                        payment, ErrorCode.SEC_008, "debit account " + Problem.quote(debit) + " is not one of yours.");
    }

    private static @Nullable Problem checkAmount(Payment payment) {
        BigDecimal amount = payment.amount();
        Integer decimals = MINOR_UNITS.get(payment.currency());
        if (decimals == null) {
            return Problem.at(
                    payment,
                    ErrorCode.VAL_007,
                    "currency " + Problem.quote(payment.currency()) + " is not an ISO 4217 code.");
        }
        if (amount.signum() == 0) {
            return Problem.at(payment, ErrorCode.VAL_005, "the amount is zero.");
        }
        if (amount.signum() < 0 || (long) amount.precision() - amount.scale() + decimals > MAX_DIGITS) {
            return Problem.at(
                    payment,
                    ErrorCode.VAL_004,
                    "amount " + Problem.quote(amount.toString()) + " is negative or too large.");
        }
        if (amount.scale() > decimals && amount.stripTrailingZeros().scale() > decimals) {
            return Problem.at(
                    payment,
                    ErrorCode.VAL_006,
                    "amount " + Problem.quote(amount.toString()) + " has more than the " + decimals + " decimals of "
                            + payment.currency() + ".");
        }
        return null;
    }

    private @Nullable Routing route(PaymentEntry entry, String debitId) {
        Party creditor = entry.payment().creditor();
        String ownId;
        if (creditor.account().isEmpty()) {
            return refuse(entry, ErrorCode.VAL_001, "the credit account is missing.");
        } else if (Accounts.looksLikeIban(creditor.account())) {
            ownId = scope.bank().accountIdOf(creditor.account());
        } else if (!creditor.bank().isEmpty()) {
            ownId = scope.bank().isIdentifiedBy(creditor.bank()) ? creditor.account() : null;
        } else if (scope.profile().ownBankOnly() && !describesOtherBank(entry.payment())) {
            ownId = creditor.account();
        } else {
            // Ten digits from another bank can match an account here.
            return refuse(
                    entry,
                    ErrorCode.VAL_012,
                    "credit account " + Problem.quote(creditor.account())
                            + " is a local number, so its bank must be given, by a BIC or a clearing code.");
        }
        if (ownId != null) {
            return new Routing(debitId, ownId, true);
        }
        if (scope.profile().ownBankOnly()) {
            return refuse(
                    entry,
                    ErrorCode.VAL_015,
                    "the creditor is at another bank, and your agreement covers this bank only.");
        }
        String currency = entry.payment().currency();
        String settlement = scope.bank().settlementAccounts().get(currency);
        return settlement == null
                ? refuse(entry, ErrorCode.VAL_008, "this bank does not pay " + currency + " to other banks.")
                : new Routing(debitId, settlement, false);
    }

    /** A file can give a bank by its name or by an id of no known kind. */
    private boolean describesOtherBank(Payment payment) {
        Map<String, String> details = payment.details();
        String name = details.getOrDefault("creditorBankName", "");
        String ownName = scope.bank().name();
        if (!name.isEmpty()) {
            return ownName.isEmpty() || !name.regionMatches(true, 0, ownName, 0, ownName.length());
        }
        String id = details.getOrDefault("creditorBankOtherId", "").replaceFirst("^Id=([^;]*).*", "$1");
        return !id.isEmpty()
                && !id.equalsIgnoreCase("NOTPROVIDED")
                && !scope.bank().isIdentifiedBy(id);
    }

    private static @Nullable Routing refuse(PaymentEntry entry, ErrorCode code, String sentence) {
        entry.reject(Problem.at(entry.payment(), code, sentence));
        return null;
    }
}
