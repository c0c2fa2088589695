package io.h2h.nacha;

import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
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

    private final Balance file = new Balance();
    private Balance batch = new Balance();
    /** Some programs put an offset into a batch of its own, beside the one that it balances. */
    private Balance withLastBatch = new Balance();

    private long offsets;
    private @Nullable AchRecord strangeOffset;

    private static final class Balance {
        long creditCents;
        long offsetCents;
        int offsetLine;
        long otherDebitCents;

        @Nullable
        AchRecord otherDebit;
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
    boolean absorbs(Entry entry, String debitAccount, boolean onDebitAccount) {
        Balance balance = balances.computeIfAbsent(debitAccount, account -> new Balance());
        List<Balance> scopes = List.of(file, batch, withLastBatch, balance);
        if (entry.isLiveCredit()) {
            scopes.forEach(scope -> scope.creditCents += entry.cents());
        } else if (entry.isLiveDebit()) {
            if (onDebitAccount) {
                balance.offsetCents += entry.cents();
                balance.offsetLine = entry.detail().line();
                offsets++;
                return true;
            }
            for (Balance scope : scopes) {
                scope.otherDebitCents += entry.cents();
                scope.otherDebit = entry.detail();
            }
        }
        return false;
    }

    void endBatch() {
        noteStrangeOffset(batch);
        noteStrangeOffset(withLastBatch);
        withLastBatch = batch;
        batch = new Balance();
    }

    void verify(Faults faults) {
        noteStrangeOffset(file);
        for (Balance balance : balances.values()) {
            noteStrangeOffset(balance);
            if (balance.offsetLine > 0 && balance.offsetCents != balance.creditCents) {
                faults.add(Problem.atLine(
                        balance.offsetLine,
                        ErrorCode.FILE_007,
                        "the offset entries of this account come to " + BigDecimal.valueOf(balance.offsetCents, 2)
                                + ", but the credits that it pays to " + BigDecimal.valueOf(balance.creditCents, 2)
                                + "."));
            }
        }
        if (strangeOffset != null) {
            faults.add(strangeOffset.problem(
                    ErrorCode.FILE_003,
                    Field.ACCOUNT,
                    "is debited to balance the file, but is not the account at this bank that is agreed to pay it"));
        }
    }

    /** Paying these credits would take the money from another account than the file means. */
    private void noteStrangeOffset(Balance scope) {
        if (strangeOffset == null && scope.creditCents > 0 && scope.otherDebitCents == scope.creditCents) {
            strangeOffset = scope.otherDebit;
        }
    }
}
