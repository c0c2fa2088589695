package io.h2h.reconcile;

import io.h2h.api.Payment;
import io.h2h.host.operator.Reconciliations;
import io.h2h.host.operator.Reconciliations.Difference;
import io.h2h.host.operator.Reconciliations.Kind;
import io.h2h.host.operator.Reconciliations.Total;
import io.h2h.host.step.Routing;
import io.h2h.store.Transaction;
import io.h2h.store.payment.Extract;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.StoredPayment;
import java.io.IOException;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists how an extract differs from a period's postings: first what it lacks, then what is wrong with its rows. */
final class Comparison {
    /** A posting may be listed once for its debit and once for its credit. */
    private static final int ROWS_PER_POSTING = 2;

    private final Transaction tx;
    private final Span span;
    private final Extract extract;
    private final Reconciliations.Output output;
    private @Nullable BookedGroup current;
    private long differences;

    Comparison(Transaction tx, Span span, Extract extract, Reconciliations.Output output) {
        this.tx = tx;
        this.span = span;
        this.extract = extract;
        this.output = output;
    }

    /** Returns how many there were. */
    long list() throws IOException {
        span.visitGroups(tx, this::listMissing);
        List<Extract.Entry> page = extract.entriesAfter(new PaymentId(-1, 0));
        while (!page.isEmpty()) {
            Map<PaymentId, List<Extract.Entry>> byPayment = page.stream()
                    .collect(Collectors.groupingBy(entry -> entry.row().id(), LinkedHashMap::new, Collectors.toList()));
            for (List<Extract.Entry> entries : byPayment.values()) {
                compare(entries);
            }
            page = extract.entriesAfter(page.get(page.size() - 1).row().id());
        }
        return differences;
    }

    private void listMissing(BookedGroup group) throws IOException {
        BitSet inCore = extract.among(group.id(0), group.size());
        for (int index = 0; index < group.size(); index++) {
            String reference = group.coreReference(index);
            if (reference != null && !inCore.get(index) && span.holds(group, index)) {
                add(Kind.NOT_IN_CORE, group, index, "It was posted as " + reference + ".");
            }
        }
    }

    private void compare(List<Extract.Entry> entries) throws IOException {
        Extract.Row first = entries.get(0).row();
        if (current == null || current.indexOf(first.id()) < 0) {
            current = BookedGroup.holding(tx, first.id()).orElse(null);
        }
        BookedGroup group = current;
        if (group == null) {
            differences++;
            output.difference(new Difference(
                    Kind.ONLY_IN_CORE,
                    first.id().toString(),
                    new Total("", "", first.currency(), "", "UNKNOWN", 1, first.amount()),
                    describe(entries)));
            return;
        }
        int index = group.indexOf(first.id());
        for (Kind kind : Kind.values()) {
            if (differs(kind, entries, group, index)) {
                String when = kind == Kind.OUTSIDE_PERIOD
                        ? " Here it counts on " + LocalDate.ofInstant(group.countsAt(index, span.basis()), span.zone())
                                + "."
                        : "";
                add(kind, group, index, describe(entries) + when);
            }
        }
    }

    private boolean differs(Kind kind, List<Extract.Entry> entries, BookedGroup group, int index) {
        boolean posted = group.coreReference(index) != null;
        StoredPayment stored = group.payment(index);
        return switch (kind) {
            case NOT_IN_CORE -> false;
            case ONLY_IN_CORE -> !posted;
            case OUTSIDE_PERIOD -> posted && !span.holds(group, index);
            case TWICE_IN_CORE -> isRepeated(entries);
            case AMOUNT_DIFFERS -> entries.stream().anyMatch(entry -> !hasAmount(entry.row(), stored.payment()));
            case ACCOUNT_DIFFERS -> entries.stream().anyMatch(entry -> !hasAccounts(entry, stored));
        };
    }

    private void add(Kind kind, BookedGroup group, int index, String detail) throws IOException {
        differences++;
        output.difference(new Difference(kind, group.id(index).toString(), group.asTotal(index), detail));
    }

    private static boolean isRepeated(List<Extract.Entry> entries) {
        long rows = 0;
        for (Extract.Entry entry : entries) {
            rows += entry.times();
            // A row that names an account is a whole posting or one side of it, so its twin cannot be the other side.
            boolean twin =
                    entry.times() > 1 && !(entry.account() + entry.debitAccount() + entry.creditAccount()).isEmpty();
            if (twin || !entry.row().reference().equals(entries.get(0).row().reference())) {
                return true;
            }
        }
        return rows > ROWS_PER_POSTING;
    }

    private static boolean hasAmount(Extract.Row row, Payment payment) {
        return row.amount().compareTo(payment.amount()) == 0
                && (row.currency().isEmpty() || row.currency().equalsIgnoreCase(payment.currency()));
    }

    private static boolean hasAccounts(Extract.Entry entry, StoredPayment stored) {
        Routing routing = stored.routing();
        if (routing == null) {
            return true;
        }
        String debtor = stored.payment().debtor().account();
        // What goes to another bank is credited to the settlement account, never to the creditor's.
        String creditor = routing.ownBank() ? stored.payment().creditor().account() : routing.creditAccountId();
        return fits(entry.debitAccount(), routing.debitAccountId(), debtor)
                && fits(entry.creditAccount(), routing.creditAccountId(), creditor)
                && (fits(entry.account(), routing.debitAccountId(), debtor)
                        || fits(entry.account(), routing.creditAccountId(), creditor));
    }

    private static boolean fits(String written, String coreId, String account) {
        return written.isEmpty()
                || written.equals(coreId)
                || written.replace(" ", "").equalsIgnoreCase(account.replace(" ", ""));
    }

    private static String describe(List<Extract.Entry> entries) {
        return entries.stream().map(Comparison::describe).collect(Collectors.joining(", ", "The core has ", "."));
    }

    private static String describe(Extract.Entry entry) {
        return (entry.row().amount().toPlainString() + " " + entry.row().currency()).strip()
                + " as " + entry.row().reference()
                + labelled(" from ", entry.debitAccount())
                + labelled(" to ", entry.creditAccount())
                + labelled(" on ", entry.account())
                + (entry.times() > 1 ? " in " + entry.times() + " rows" : "");
    }

    private static String labelled(String label, String account) {
        return account.isEmpty() ? "" : label + account;
    }
}
