package io.h2h.sandbox.traffic;

import io.h2h.sandbox.partner.PaymentStatus;
import io.h2h.sandbox.partner.StatusReport;
import io.h2h.sandbox.payments.Ibans;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.system.ScratchFolder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Holds the files that were sent, their reports and the core's ledger against each other, payment by payment. */
public final class Reconciliation {
    private final Opener opener;
    private final Breaches breaches;
    private final DuePostings due = new DuePostings();
    private final Map<String, String> fileIds = new HashMap<>();

    /** Decrypts a report, and throws unless the bank signed it. */
    @FunctionalInterface
    public interface Opener {
        void open(Path sealed, Path plain) throws IOException;
    }

    /**
     * What was found besides the breaches.
     *
     * @param fileIds the gateway's ids, by the stems of the files that it answered
     */
    public record Outcome(Map<String, String> fileIds, long postings) {}

    private record Report(ReportName name, Path file) {}

    private Reconciliation(Opener opener, Breaches breaches) {
        this.opener = opener;
        this.breaches = breaches;
    }

    public static Outcome run(List<SentFile> sent, List<Path> reports, Path ledger, Opener opener, Breaches breaches)
            throws IOException {
        Reconciliation books = new Reconciliation(opener, breaches);
        Map<String, List<Report>> byStem = books.group(reports);
        try (ScratchFolder scratch = ScratchFolder.create()) {
            for (SentFile file : sent) {
                List<Report> own = byStem.remove(file.stem());
                books.check(file, own == null ? List.of() : own, scratch.path().resolve("report.xml"));
            }
        }
        byStem.keySet().forEach(stem -> breaches.add(stem + " has a report, but was not sent"));
        return new Outcome(books.fileIds, books.due.compareWith(ledger, breaches));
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

    private void check(SentFile file, List<Report> reports, Path plain) throws IOException {
        List<String> kinds =
                reports.stream().map(report -> report.name().kind()).sorted().toList();
        if (!kinds.equals(List.of(ReportName.FINAL, ReportName.RECEIVED))) {
            breaches.add(file.name() + " has the reports " + kinds + ", not one received and one final");
        }
        if (!reports.isEmpty()) {
            expectPostings(file, reports.get(0).name().fileId());
        }
        for (Report report : reports) {
            try {
                opener.open(report.file(), plain);
                if (report.name().kind().equals(ReportName.RECEIVED)) {
                    expect(file, StatusReport.read(plain, unused -> {}).status(), "RCVD");
                } else {
                    checkStatuses(file, plain);
                }
            } catch (InterruptedIOException e) {
                throw e;
            } catch (IOException e) {
                breaches.add(report.file().getFileName() + " cannot be read: " + e.getMessage());
            }
        }
    }

    private void expectPostings(SentFile file, String fileId) {
        fileIds.put(file.stem(), fileId);
        DuePostings.OfFile postings = due.open(fileId, file.payments().count());
        int position = 0;
        for (PaymentOrder payment : file.payments()) {
            position++;
            if (isPayable(payment)) {
                postings.add(position, payment);
            }
        }
    }

    private void checkStatuses(SentFile file, Path report) throws IOException {
        Iterator<PaymentOrder> payments = file.payments().iterator();
        StatusReport answer = StatusReport.read(report, status -> {
            if (payments.hasNext()) {
                checkStatus(file, payments.next(), status);
            }
        });
        if (answer.paymentCount() != file.payments().count()) {
            breaches.add(file.name() + " has " + file.payments().count() + " payments, but its report is " + answer);
        }
    }

    private void checkStatus(SentFile file, PaymentOrder payment, PaymentStatus status) {
        expect(
                file,
                (status.reference() + " " + status.status() + " " + status.reasonCode()).strip(),
                payment.reference() + (isPayable(payment) ? " ACSP" : " RJCT AC01"));
    }

    private void expect(SentFile file, String said, String wanted) {
        if (!said.equals(wanted)) {
            breaches.add("A report on " + file.name() + " says '" + said + "', not '" + wanted + "'");
        }
    }

    private static boolean isPayable(PaymentOrder payment) {
        return Ibans.hasRightCheckDigits(payment.creditAccount());
    }
}
