package io.h2h.core.reporting;

import com.google.common.base.Suppliers;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.api.report.ReportFile;
import io.h2h.api.report.Status;
import io.h2h.core.step.Host;
import io.h2h.core.step.StepExecutor;
import io.h2h.core.step.StepFailure;
import io.h2h.core.step.Stopping;
import io.h2h.store.Transaction;
import io.h2h.store.file.ReportTable;
import io.h2h.store.file.StoredContent;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.Tally;
import io.h2h.store.work.Claim;
import io.h2h.store.work.WorkQueue;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/** Runs the steps that make a file's reports, and stores what they write. */
final class ReportWriter {
    /** A report up to this size is delivered from memory. */
    private static final int KEPT_BYTES = 1 << 20;

    /** A report whose bytes are committed. */
    record Stored(int number, ReportFile file) {}

    private final Host host;
    private final Claim claim;
    private final StoredFile file;
    private final StepExecutor steps;
    private @Nullable RuntimeException failure;

    ReportWriter(Host host, Claim claim, StoredFile file, StepExecutor steps) {
        this.host = host;
        this.claim = claim;
        this.file = file;
        this.steps = steps;
    }

    /** The reports that are to be delivered, in order, as far as they could be written. */
    List<Stored> storeOwed() {
        // The counts at the top of a report and the payments below must agree, whatever changes meanwhile.
        try (Transaction snapshot = host.database().snapshot()) {
            List<ReportTable.Owed> owed = ReportTable.owed(snapshot, file.id());
            Supplier<Tally> tally = Suppliers.memoize(() -> PaymentTables.tally(snapshot, file.id()));
            List<Stored> stored = new ArrayList<>();
            try {
                return store(snapshot, tally, owed, stored);
            } catch (StepFailure e) {
                if (stored.isEmpty() || StepFailure.isHang(e)) {
                    throw e;
                }
                // One report that cannot be written must not hold back those before it.
                failure = e;
                return store(snapshot, tally, owed.subList(0, stored.size()), new ArrayList<>());
            }
        }
    }

    void throwIfAnyFailed() {
        if (failure != null) {
            throw failure;
        }
    }

    private List<Stored> store(
            Transaction snapshot, Supplier<Tally> tally, List<ReportTable.Owed> owed, List<Stored> stored) {
        return host.database().call(tx -> {
            for (ReportTable.Owed report : owed) {
                Stopping.check(host);
                ReportTable.Written written = report.written();
                stored.add(new Stored(
                        report.number(), written == null ? write(tx, snapshot, tally, report) : fromStore(written)));
            }
            steps.pins().requireAllPresent();
            WorkQueue.fence(tx, claim);
            return stored;
        });
    }

    private ReportFile write(Transaction tx, Transaction snapshot, Supplier<Tally> tally, ReportTable.Owed owed) {
        try (ResultsAhead results = new ResultsAhead(snapshot, file.id(), host)) {
            Exchange exchange = steps.newExchange(compose(tally, results, owed));
            int last = steps.size() - 2;
            for (int index = 0; index <= last; index++) {
                steps.call(index, exchange);
            }
            if (!(exchange.getMessage().getBody() instanceof ReportFile report)) {
                throw steps.blame(last, new IllegalStateException("It left no report file"));
            }
            ByteArrayOutputStream head = new ByteArrayOutputStream();
            StoredContent content = steps.guard(
                    last,
                    () -> StoredContent.write(
                            tx, out -> report.content().writeTo(new Progress(out, head, KEPT_BYTES))));
            ReportTable.Written written = new ReportTable.Written(report.name(), content);
            ReportTable.markWritten(tx, file.id(), owed.number(), written);
            return head.size() == content.size() ? new ReportFile(report.name(), head::writeTo) : fromStore(written);
        }
    }

    private ReportFile fromStore(ReportTable.Written written) {
        return new ReportFile(
                written.name(),
                out -> written.content()
                        .open(host.database())
                        .transferTo(new Progress(out, new ByteArrayOutputStream(), 0)));
    }

    private Report compose(Supplier<Tally> tally, ResultsAhead results, ReportTable.Owed owed) {
        Status status;
        Problem reason = null;
        Map<Status, Long> counts = Map.of();
        Iterable<PaymentResult> payments = List.of();
        if (file.reason() != null) {
            status = owed.kind() == Report.Kind.RECEIVED ? Status.RCVD : Status.RJCT;
            reason = status == Status.RJCT ? file.reason() : null;
        } else if (owed.kind() == Report.Kind.RECEIVED) {
            status = Status.RCVD;
            counts = Map.of(Status.RCVD, tally.get().total());
        } else {
            status = tally.get().status();
            counts = tally.get().byStatus();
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

    /** A report that is being written is a sign of life. Its first bytes go to {@code head} as well. */
    private final class Progress extends FilterOutputStream {
        private final ByteArrayOutputStream head;
        private final int headBytes;

        Progress(OutputStream out, ByteArrayOutputStream head, int headBytes) {
            super(out);
            this.headBytes = headBytes;
            this.head = head;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
            head.write(bytes, offset, Math.min(length, headBytes - head.size()));
            steps.signOfLife();
        }
    }
}
