package io.h2h.nacha;

import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Knows which account pays, since a NACHA file does not say. A balanced file repeats that account in offset entries:
 * debits that fund its credits. The gateway debits the account payment by payment, so these must not be carried out too.
 */
final class Funding {
    private static final String ANY_COMPANY = "*";

    private final Settings companyAccounts;
    private final String otherwise;
    /** By debit account, of which there are as many as the profile names. */
    private final Map<String, Balance> balances = new HashMap<>();

    private long offsets;
    private long creditCents;
    private long otherDebitCents;
    private @Nullable AchRecord otherDebit;

    private static final class Balance {
        long creditCents;
        long offsetCents;
        int offsetLine;
    }

    Funding(Settings settings) {
        companyAccounts = settings.section("companyAccounts");
        otherwise = companyAccounts.text(ANY_COMPANY, settings.text("debitAccount", ""));
    }

    /** Empty if the profile names none. */
    String accountOf(String companyId) {
        return Accounts.normalise(companyAccounts.text(companyId, otherwise));
    }

    long offsets() {
        return offsets;
    }

    /** Counts an entry, and tells whether it is an offset. */
    boolean absorbs(Entry entry, String debitAccount, boolean atOriginatingBank) {
        Balance balance = balances.computeIfAbsent(debitAccount, account -> new Balance());
        if (entry.isLiveCredit()) {
            balance.creditCents += entry.cents();
            creditCents += entry.cents();
        } else if (entry.isLiveDebit()) {
            String account = Accounts.normalise(entry.detail().get(Field.ACCOUNT));
            if (atOriginatingBank && !account.isEmpty() && account.equals(debitAccount)) {
                balance.offsetCents += entry.cents();
                balance.offsetLine = entry.detail().line();
                offsets++;
                return true;
            }
            otherDebitCents += entry.cents();
            otherDebit = entry.detail();
        }
        return false;
    }

    void verify(Faults faults) {
        for (Balance balance : balances.values()) {
            if (balance.offsetLine > 0 && balance.offsetCents != balance.creditCents) {
                faults.add(Problem.atLine(
                        balance.offsetLine,
                        ErrorCode.FILE_007,
                        "the offset entries of this account come to " + BigDecimal.valueOf(balance.offsetCents, 2)
                                + ", but the credits that it pays to " + BigDecimal.valueOf(balance.creditCents, 2)
                                + "."));
            }
        }
        // Paying these credits would take the money from another account than the file means.
        if (otherDebit != null && creditCents > 0 && otherDebitCents == creditCents) {
            faults.add(otherDebit.problem(
                    ErrorCode.FILE_003,
                    Field.ACCOUNT,
                    "is debited to balance the file, but is not the account at this bank that is agreed to pay it"));
        }
    }
}
