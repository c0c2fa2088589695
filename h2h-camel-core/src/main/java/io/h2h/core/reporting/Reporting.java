package io.h2h.core.reporting;

import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.api.report.ReportFile;
import io.h2h.api.report.Status;
import io.h2h.core.step.Host;
import io.h2h.core.step.Purpose;
import io.h2h.core.step.StepExecutor;
import io.h2h.core.step.Stopping;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.Trace;
import io.h2h.host.step.FileScope;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.ReportTable;
import io.h2h.store.file.StoredContent;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.Tally;
import io.h2h.store.work.Claim;
import io.h2h.store.work.WorkQueue;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;

/** The reporting phase. A report is stored before it is delivered, so every attempt delivers the same bytes. */
public final class Reporting {
    private final Host host;

    public Reporting(Host host) {
        this.host = host;
    }

    /** Lets go of the claim, unless it throws. */
    public void run(Claim claim, StoredFile file) {
        FileScope scope = host.scopeOf(file);
        try (StepExecutor steps =
                new StepExecutor(host, file, scope, scope.profile().stepsOf(Phase.REPORTING), Purpose.LIVE)) {
            for (ReportTable.Owed owed : host.database().apart(tx -> ReportTable.owed(tx, file.id()))) {
                Stopping.check(host);
                ReportTable.Written written = owed.written();
                deliver(claim, steps, owed, written != null ? written : write(claim, steps, file, owed));
            }
        }
        host.database().run(tx -> WorkQueue.finish(tx, claim));
    }

    private ReportTable.Written write(Claim claim, StepExecutor steps, StoredFile file, ReportTable.Owed owed) {
        // The counts at the top of a report and the payments below must agree, whatever changes meanwhile.
        try (Transaction snapshot = host.database().snapshot();
                ResultsAhead results = new ResultsAhead(snapshot, file.id(), host)) {
            Exchange exchange = steps.newExchange(compose(snapshot, results, file, owed));
            int last = steps.size() - 2;
            for (int index = 0; index <= last; index++) {
                steps.call(index, exchange);
            }
            if (!(exchange.getMessage().getBody() instanceof ReportFile report)) {
                throw steps.blame(last, new IllegalStateException("It left no report file"));
            }
            return host.database().call(tx -> {
                ReportTable.Written written = new ReportTable.Written(
                        report.name(),
                        steps.guard(
                                last,
                                () -> StoredContent.write(
                                        tx, out -> report.content().writeTo(new Progress(out, steps)))));
                steps.pins().requireAllPresent();
                WorkQueue.fence(tx, claim);
                ReportTable.markWritten(tx, file.id(), owed.number(), written);
                return written;
            });
        }
    }

    private Report compose(Transaction snapshot, ResultsAhead results, StoredFile file, ReportTable.Owed owed) {
        Status status;
        Problem reason = null;
        Map<Status, Long> counts = Map.of();
        Iterable<PaymentResult> payments = List.of();
        if (file.reason() != null) {
            status = owed.kind() == Report.Kind.RECEIVED ? Status.RCVD : Status.RJCT;
            reason = status == Status.RJCT ? file.reason() : null;
        } else if (owed.kind() == Report.Kind.RECEIVED) {
            status = Status.RCVD;
            counts =
                    Map.of(Status.RCVD, PaymentTables.tally(snapshot, file.id()).total());
        } else {
            Tally tally = PaymentTables.tally(snapshot, file.id());
            status = tally.status();
            counts = tally.byStatus();
            payments = results;
        }
        return new Report(
                file.textId() + "-R" + owed.number(),
                owed.kind(),
                ReportNames.baseName(file, owed),
                host.clock().instant(),
                file.arrival().name(),
                file.message().name(),
                file.message().id(),
                status,
                reason,
                counts,
                payments);
    }

    private void deliver(Claim claim, StepExecutor steps, ReportTable.Owed owed, ReportTable.Written written) {
        ReportFile stored = new ReportFile(
                written.name(), out -> written.content().open(host.database()).transferTo(new Progress(out, steps)));
        steps.call(steps.size() - 1, steps.newExchange(stored));
        List<Trace.Event> events = steps.takeEvents(null);
        events.add(host.event("REPORT_DELIVERED", written.name()));
        host.database().run(tx -> {
            WorkQueue.fence(tx, claim);
            ReportTable.markDelivered(tx, claim.fileId(), owed.number());
            AuditTrail.add(tx, claim.fileId(), events);
        });
    }

    /** A report that is being written is a sign of life. */
    private static final class Progress extends FilterOutputStream {
        private final StepExecutor steps;

        Progress(OutputStream out, StepExecutor steps) {
            super(out);
            this.steps = steps;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
            steps.signOfLife();
        }
    }
}
