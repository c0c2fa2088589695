package io.h2h.sandbox.cli;

import com.fasterxml.jackson.databind.MappingIterator;
import io.h2h.sandbox.LedgerEntry;
import io.h2h.sandbox.partner.PaymentStatus;
import io.h2h.sandbox.partner.StatusReport;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Tells what became of a file, from its report, and holds each status against the simulator's ledger. */
final class DemoOutcome {
    private static final int MAX_ROWS_SHOWN = 25;
    private static final Set<Integer> AMOUNT_COLUMN = Set.of(3);

    private final String fileId;
    private final int postingCount;
    private final Map<String, List<LedgerEntry>> postings;
    private final Section paid = new Section("Paid");
    private final Section refused = new Section("Refused");
    private final Section pending = new Section("Not paid yet");
    private long position;

    private static final class Section {
        private final String title;
        private final List<List<String>> rows = new ArrayList<>();
        private final List<String> explanations = new ArrayList<>();
        private final Map<String, BigDecimal> totals = new TreeMap<>();
        private long count;

        Section(String title) {
            this.title = title;
        }

        void add(DryRun.Payment payment, String remark, String explanation) {
            totals.merge(payment.currency(), payment.amount(), BigDecimal::add);
            if (count++ < MAX_ROWS_SHOWN) {
                rows.add(List.of(
                        payment.reference(),
                        payment.beneficiaryName(),
                        payment.creditAccount(),
                        payment.amount().toPlainString() + " " + payment.currency(),
                        remark));
                explanations.add(explanation);
            }
        }

        void appendTo(List<String> lines) {
            if (count == 0) {
                return;
            }
            String sums = totals.entrySet().stream()
                    .map(total -> total.getValue().toPlainString() + " " + total.getKey())
                    .collect(Collectors.joining(" + "));
            lines.add("");
            lines.add(title + ": " + count + " (" + sums + ")");
            List<String> table = Terminal.table(rows, AMOUNT_COLUMN);
            for (int i = 0; i < table.size(); i++) {
                lines.add(table.get(i));
                if (!explanations.get(i).isEmpty()) {
                    lines.add("      " + explanations.get(i));
                }
            }
            if (count > rows.size()) {
                lines.add("  and " + (count - rows.size()) + " more");
            }
        }
    }

    DemoOutcome(String fileId, List<LedgerEntry> ledger) {
        this.fileId = fileId;
        postingCount = ledger.size();
        postings = ledger.stream().collect(Collectors.groupingBy(LedgerEntry::paymentId));
    }

    /** The lines to show; throws if the report and the ledger disagree. */
    List<String> read(Path reportFile, DryRun contents) throws IOException {
        StatusReport report;
        try (MappingIterator<DryRun.Payment> payments = contents.payments()) {
            report = StatusReport.read(reportFile, status -> {
                if (!payments.hasNextValue()) {
                    throw new IOException("The report lists more payments than the file has");
                }
                add(payments.nextValue(), status);
            });
        }
        if (postingCount != paid.count) {
            throw new IOException(
                    "The report has " + paid.count + " payments paid, but the ledger has " + postingCount);
        }
        List<String> lines = new ArrayList<>(List.of(
                "", "The bank's final report (pain.002, decrypted, signature verified) says " + report.status() + "."));
        if (report.paymentCount() == 0) {
            lines.add("The whole file was refused: " + report.reasonCode() + " " + report.explanation());
        }
        List.of(paid, refused, pending).forEach(section -> section.appendTo(lines));
        lines.add("");
        lines.add("Postings in the core banking simulator's ledger: " + postingCount
                + ". One for each payment paid, and no other.");
        return lines;
    }

    private void add(DryRun.Payment payment, PaymentStatus status) throws IOException {
        position++;
        if (!status.isPaid()) {
            (status.status().equals("RJCT") ? refused : pending)
                    .add(payment, status.status() + " " + status.reasonCode(), status.explanation());
            return;
        }
        List<LedgerEntry> found = postings.getOrDefault(fileId + "-" + position, List.of());
        if (found.size() != 1
                || found.get(0).amount().compareTo(payment.amount()) != 0
                || !found.get(0).currency().equals(payment.currency())) {
            throw new IOException(
                    "The report says that " + payment.reference() + " is paid, but the ledger has " + found);
        }
        paid.add(
                payment,
                status.status()
                        + (status.status().equals("ACSC") ? " credited at this bank" : " on its way to another bank"),
                "");
    }
}
