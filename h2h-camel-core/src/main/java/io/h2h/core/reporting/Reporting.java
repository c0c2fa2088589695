package io.h2h.core.reporting;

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
import io.h2h.store.file.StoredFile;
import io.h2h.store.work.Claim;
import io.h2h.store.work.WorkQueue;
import java.util.ArrayList;
import java.util.List;

/** The reporting phase. A report is stored before it is delivered, so every attempt delivers the same bytes. */
public final class Reporting {
    private final Host host;

    public Reporting(Host host) {
        this.host = host;
    }

    /** Lets go of the claim, unless it throws. */
    public void run(Claim claim, StoredFile file) {
        FileScope scope = host.scopeOf(file);
        List<Integer> delivered = new ArrayList<>();
        List<Trace.Event> events = new ArrayList<>();
        try (StepExecutor steps =
                new StepExecutor(host, file, scope, scope.profile().stepsOf(Phase.REPORTING), Purpose.LIVE)) {
            ReportWriter writer = new ReportWriter(host, claim, file, steps);
            for (ReportWriter.Stored report : writer.storeOwed()) {
                Stopping.check(host);
                steps.call(steps.size() - 1, steps.newExchange(report.file()));
                delivered.add(report.number());
                events.addAll(steps.takeEvents(null));
                events.add(host.event("REPORT_DELIVERED", report.file().name()));
            }
            writer.throwIfAnyFailed();
        } catch (RuntimeException e) {
            if (!delivered.isEmpty()) {
                host.database().run(tx -> record(tx, claim, delivered, events));
            }
            throw e;
        }
        host.database().run(tx -> {
            record(tx, claim, delivered, events);
            WorkQueue.finish(tx, claim);
        });
    }

    private static void record(Transaction tx, Claim claim, List<Integer> delivered, List<Trace.Event> events) {
        WorkQueue.fence(tx, claim);
        delivered.forEach(number -> ReportTable.markDelivered(tx, claim.fileId(), number));
        AuditTrail.add(tx, claim.fileId(), events);
    }
}
