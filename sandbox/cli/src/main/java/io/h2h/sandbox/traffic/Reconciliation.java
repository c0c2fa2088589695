package io.h2h.sandbox.traffic;

import com.fasterxml.jackson.databind.MappingIterator;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.LedgerEntry;
import io.h2h.sandbox.partner.StatusReport;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.system.ScratchFolder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Holds the files that were sent, their reports and the core's ledger against each other, payment by payment. */
public final class Reconciliation {
    public static final String DOUBLED = "doubled";
    public static final String LOST = "lost";
    public static final String UNTRUE = "untrue";
    public static final String UNANSWERED = "unanswered";

    private static final String WRONG_POSTING = "wrong posting";

    private final Rules rules;
    private final Opener opener;
    private final Breaches breaches;
    private final Map<GeneratedPayments, PaymentRun> runs = new HashMap<>();
    private final Map<String, TakenFile> files = new TreeMap<>();
    private final Map<String, List<Report>> reportsByFileId = new HashMap<>();

    /** What the gateway may do. */
    public enum Rules {
        /** Each file gets one received and one final report, with nothing pending. */
        UNDISTURBED,
        /** Updates may follow, and a payment may stay in doubt if the last report says so. */
        AMID_FAULTS
    }

    /** Decrypts a report, and throws unless the bank signed it. */
    @FunctionalInterface
    public interface Opener {
        void open(Path sealed, Path plain) throws IOException;
    }

    /**
     * What was found besides the breaches. A payment that was sent in several files counts once.
     *
     * @param files those that the gateway answered, by its ids
     * @param unpayable payments with a wrong IBAN
     */
    public record Outcome(
            Map<String, TakenFile> files,
            int duplicateFiles,
            long payments,
            long postings,
            long unpayable,
            long inDoubt) {}

    private record Report(ReportName name, Path file) {}

    /** For one {@link #run}. */
    public Reconciliation(Rules rules, Opener opener, Breaches breaches) {
        this.rules = rules;
        this.opener = opener;
        this.breaches = breaches;
    }

    public Outcome run(List<SentFile> sent, List<Path> reports, Path ledger) throws IOException {
        Map<String, List<Report>> byStem = group(reports);
        for (SentFile file : sent) {
            match(file, Objects.requireNonNullElse(byStem.remove(file.stem()), List.of()));
        }
        byStem.keySet().forEach(stem -> breaches.add(stem + " has a report, but was not sent"));
        long postings = readLedger(ledger);
        int duplicateFiles = 0;
        try (ScratchFolder scratch = ScratchFolder.create()) {
            for (Map.Entry<String, TakenFile> file : files.entrySet()) {
                List<Report> own = reportsByFileId.getOrDefault(file.getKey(), List.of());
                duplicateFiles +=
                        checkReports(file.getValue(), own, scratch.path().resolve("report.xml")) ? 1 : 0;
            }
        }
        runs.values().forEach(this::findLost);
        return new Outcome(
                files,
                duplicateFiles,
                runs.keySet().stream().mapToLong(GeneratedPayments::count).sum(),
                postings,
                runs.values().stream().mapToLong(PaymentRun::unpayable).sum(),
                runs.values().stream().mapToLong(PaymentRun::doubts).sum());
    }

    private Map<String, List<Report>> group(List<Path> reports) {
        Map<String, List<Report>> byStem = new TreeMap<>();
        for (Path file : reports) {
            ReportName.parse(file.getFileName().toString())
                    .ifPresentOrElse(
                            name -> byStem.computeIfAbsent(name.stem(), unused -> new ArrayList<>())
                                    .add(new Report(name, file)),
                            () -> breaches.add(file.getFileName() + " is in an outbox, but is no report"));
        }
        return byStem;
    }

    private void match(SentFile file, List<Report> reports) {
        PaymentRun run = runs.computeIfAbsent(file.payments(), PaymentRun::new);
        Map<String, List<Report>> byId = reports.stream()
                .sorted(Comparator.comparing(report -> report.name().number()))
                .collect(Collectors.groupingBy(report -> report.name().fileId(), TreeMap::new, Collectors.toList()));
        if (byId.isEmpty()) {
            breaches.add(UNANSWERED, file.name() + " has no report");
        } else if (byId.size() > file.attempts()) {
            breaches.add(file.name() + " was taken as " + byId.keySet() + ", more often than it was sent");
        }
        byId.keySet().forEach(id -> files.put(id, new TakenFile(id, file, run)));
        reportsByFileId.putAll(byId);
    }

    private long readLedger(Path ledger) throws IOException {
        long postings = 0;
        try (MappingIterator<LedgerEntry> entries =
                Json.MAPPER.readerFor(LedgerEntry.class).readValues(ledger.toFile())) {
            while (entries.hasNextValue()) {
                tickOff(entries.nextValue());
                postings++;
            }
        }
        return postings;
    }

    private void tickOff(LedgerEntry entry) {
        PaymentId id = PaymentId.parse(entry.paymentId());
        TakenFile file = files.get(id.fileId());
        if (file == null || !file.run().isPayable(id.position())) {
            breaches.add(WRONG_POSTING, "Payment " + entry.paymentId() + " is in the ledger, but was not to be paid");
            return;
        }
        file.posted().set(id.position());
        if (!file.run().notePosting(id.position())) {
            breaches.add(DOUBLED, "Payment " + entry.paymentId() + " is in the ledger twice");
        } else if (!file.run().matches(id.position(), entry)) {
            breaches.add(
                    WRONG_POSTING,
                    "Payment " + entry.paymentId() + " was posted with another amount or account: " + entry);
        }
    }

    /** Returns whether the file was refused as a duplicate. */
    private boolean checkReports(TakenFile file, List<Report> reports, Path plain) throws IOException {
        Optional<Report> last = reports.stream()
                .filter(report -> !report.name().kind().equals(ReportName.RECEIVED))
                .reduce((earlier, later) -> later);
        boolean duplicate = false;
        for (Report report : reports) {
            try {
                opener.open(report.file(), plain);
                if (!report.name().kind().equals(ReportName.RECEIVED)) {
                    duplicate |= new ReportCheck(
                                    file, last.equals(Optional.of(report)), rules == Rules.AMID_FAULTS, breaches)
                            .check(plain);
                } else if (!StatusReport.read(plain, unused -> {}).status().equals("RCVD")) {
                    breaches.add(UNTRUE, "The received report on " + file.describe() + " does not say RCVD");
                }
            } catch (InterruptedIOException e) {
                throw e;
            } catch (IOException e) {
                breaches.add(UNANSWERED, report.file().getFileName() + " cannot be read: " + e.getMessage());
            }
        }
        List<String> kinds = reports.stream()
                .map(report -> report.name().kind())
                .filter(kind -> rules == Rules.UNDISTURBED || !kind.equals(ReportName.UPDATE))
                .sorted()
                .toList();
        if (!kinds.equals(List.of(ReportName.FINAL, ReportName.RECEIVED))) {
            breaches.add(
                    UNANSWERED, file.describe() + " has the reports " + kinds + ", not one received and one final");
        }
        return duplicate;
    }

    private void findLost(PaymentRun run) {
        Optional<TakenFile> first =
                files.values().stream().filter(file -> file.run().equals(run)).findFirst();
        run.lost()
                .forEach(position -> breaches.add(
                        LOST,
                        "Payment "
                                + first.map(file -> file.paymentId(position))
                                        .orElseGet(() -> run.payments().reference(position - 1))
                                + " is not in the ledger"));
    }
}
