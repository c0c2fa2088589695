package io.h2h.validation;

import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.host.step.FileScope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses which form each account and bank of a payment must have. */
final class AccountForms {
    private final FileScope scope;
    private final List<String> ownNubanCodes;

    AccountForms(FileScope scope) {
        this.scope = scope;
        ownNubanCodes =
                scope.bank().clearingCodes().stream().filter(Nuban::isBankCode).toList();
    }

    @Nullable
    Problem check(Payment payment) {
        String debit = payment.debtor().account();
        // One that the bank granted is right by definition.
        String fault = scope.partner().debitAccounts().contains(debit) ? null : faultOf(debit);
        if (fault != null) {
            return Fields.wrong(payment, ErrorCode.VAL_003, "debit account", debit, fault);
        }
        Party creditor = payment.creditor();
        fault = faultOf(creditor.account());
        if (fault != null) {
            return wrongAccount(payment, fault);
        }
        boolean local = !Accounts.looksLikeIban(creditor.account());
        // A BIC by its form, but it only says that the IBAN must name the bank.
        fault = local && creditor.bank().equals("NOTPROVIDED")
                ? "does not name the bank of a local account"
                : BankCodes.faultOf(creditor.bank());
        if (fault != null) {
            return wrongBank(payment, fault);
        }
        return local && payment.currency().equals("NGN") ? checkNuban(payment) : null;
    }

    private static @Nullable String faultOf(String account) {
        return Accounts.looksLikeIban(account) || Iban.hasLengthOfItsCountry(account)
                ? Iban.faultOf(account)
                : LocalAccounts.faultOf(account);
    }

    private @Nullable Problem checkNuban(Payment payment) {
        String bank = payment.creditor().bank();
        List<String> codes;
        if (Nuban.isBankCode(bank)) {
            codes = List.of(bank);
        } else if (bank.isEmpty()) {
            if (!scope.profile().ownBankOnly()) {
                return null; // The gate refuses it for want of a bank.
            }
            codes = ownNubanCodes;
        } else if (scope.bank().isIdentifiedBy(bank)) {
            codes = ownNubanCodes;
        } else if (!BankCodes.isBic(bank)) {
            return wrongBank(payment, Nuban.faultOfBankCode(bank));
        } else if (BankCodes.countryOf(bank).equals("NG")) {
            // A file that gives both a BIC and a clearing code has the code among its details.
            String code = payment.details().getOrDefault("creditorClearingMemberId", "");
            codes = Nuban.isBankCode(code) ? List.of(code) : List.of();
        } else {
            return null; // Naira to a bank abroad, which has numbers of its own.
        }
        String fault = Nuban.faultOf(payment.creditor().account(), codes);
        return fault == null ? null : wrongAccount(payment, fault);
    }

    private static Problem wrongAccount(Payment payment, String fault) {
        return Fields.wrong(
                payment, ErrorCode.VAL_002, "credit account", payment.creditor().account(), fault);
    }

    private static Problem wrongBank(Payment payment, String fault) {
        return Fields.wrong(
                payment,
                ErrorCode.VAL_012,
                "creditor's bank",
                payment.creditor().bank(),
                fault);
    }
}
