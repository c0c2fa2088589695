package io.h2h.sandbox.traffic;

import com.fasterxml.jackson.databind.MappingIterator;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.LedgerEntry;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Currency;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The postings that the ledger must have, and no others, in 12 bytes each. All go to other banks, in whole cents. */
final class DuePostings {
    private static final int ACCOUNT_NUMBER_START = 12;

    private final Map<String, OfFile> files = new TreeMap<>();
    private final Map<Accounts, Accounts> distinctAccounts = new HashMap<>();

    private record Accounts(String debit, String credit, String currency) {}

    /** One file's share. Positions count from 1, as in a payment's id. */
    final class OfFile {
        private final long[] cents;
        private final @Nullable Accounts[] accounts;
        private final BitSet due = new BitSet();
        private final BitSet posted = new BitSet();

        private OfFile(int count) {
            cents = new long[count + 1];
            accounts = new Accounts[count + 1];
        }

        void add(int position, PaymentOrder payment) {
            Accounts between = new Accounts(
                    payment.debitAccount().substring(ACCOUNT_NUMBER_START),
                    SandboxBank.settlementAccount(Currency.getInstance(payment.currency())),
                    payment.currency());
            accounts[position] = distinctAccounts.computeIfAbsent(between, same -> same);
            cents[position] = payment.amount().movePointRight(2).longValueExact();
            due.set(position);
        }

        private boolean matches(int position, LedgerEntry entry) {
            return new Accounts(entry.debitAccount(), entry.creditAccount(), entry.currency())
                            .equals(accounts[position])
                    && entry.amount().compareTo(BigDecimal.valueOf(cents[position], 2)) == 0;
        }
    }

    OfFile open(String fileId, int count) {
        return files.computeIfAbsent(fileId, unused -> new OfFile(count));
    }

    /** Reads the ledger once, and returns the number of its postings. */
    long compareWith(Path ledger, Breaches breaches) throws IOException {
        long postings = 0;
        try (MappingIterator<LedgerEntry> entries =
                Json.MAPPER.readerFor(LedgerEntry.class).readValues(ledger.toFile())) {
            while (entries.hasNextValue()) {
                tickOff(entries.nextValue(), breaches);
                postings++;
            }
        }
        files.forEach((fileId, file) -> file.due.stream()
                .filter(position -> !file.posted.get(position))
                .forEach(position -> breaches.add("Payment " + fileId + "-" + position + " is not in the ledger")));
        return postings;
    }

    private void tickOff(LedgerEntry entry, Breaches breaches) {
        String id = entry.paymentId();
        int dash = id.lastIndexOf('-');
        OfFile file = dash < 0 ? null : files.get(id.substring(0, dash));
        int position = file == null ? 0 : Integer.parseInt(id.substring(dash + 1));
        if (file == null || !file.due.get(position)) {
            breaches.add("Payment " + id + " is in the ledger, but was not to be paid");
            return;
        }
        if (file.posted.get(position)) {
            breaches.add("Payment " + id + " is in the ledger twice");
        } else if (!file.matches(position, entry)) {
            breaches.add("Payment " + id + " was posted with another amount or account: " + entry);
        }
        file.posted.set(position);
    }
}
