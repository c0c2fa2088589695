package io.h2h.core.operator;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.core.intake.Intake;
import io.h2h.core.step.Host;
import io.h2h.core.step.StepFailure;
import io.h2h.host.operator.CheckResult;
import io.h2h.host.operator.FileInfo;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.StepInfo;
import io.h2h.host.operator.Trace;
import io.h2h.store.Transaction;
import io.h2h.store.file.Arrival;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.ReportTable;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.Tally;
import io.h2h.store.work.WorkQueue;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@link Operations} on this node's registry and the store. */
public final class HostOperations implements Operations {
    private final Host host;

    public HostOperations(Host host) {
        this.host = host;
    }

    @Override
    public List<StepInfo> steps() {
        return StepListing.of(host);
    }

    @Override
    public List<FileInfo> files(@Nullable String partnerId, @Nullable FileState state, int limit) {
        try (Transaction tx = host.database().snapshot()) {
            return FileTable.newest(tx, partnerId, state, limit).stream()
                    .map(file -> describe(tx, file))
                    .toList();
        }
    }

    @Override
    public Optional<Trace> trace(String id) {
        try (Transaction tx = host.database().snapshot()) {
            return find(tx, id)
                    .or(() -> FileTable.findCorrelated(tx, id))
                    .map(file -> new Trace(describe(tx, file), null, AuditTrail.of(tx, file.id())))
                    .or(() -> tracePayment(tx, id));
        }
    }

    @Override
    public CheckResult check(
            String partnerId,
            String messageType,
            String fileName,
            InputStream content,
            Consumer<PaymentResult> payments) {
        try {
            return new Intake(host).check(partnerId, messageType, fileName, content, payments);
        } catch (RuntimeException e) {
            Problem problem = StepFailure.problemOf(e);
            throw new GatewayException(problem.code(), problem.detail(), e);
        }
    }

    private static Optional<Trace> tracePayment(Transaction tx, String id) {
        return PaymentId.parse(id)
                .flatMap(payment -> FileTable.find(tx, payment.fileId())
                        .flatMap(file -> PaymentTables.groupOf(tx, file.id(), payment.position())
                                .map(group -> PaymentStory.of(
                                        tx, describe(tx, file), file.id(), group.first(), payment.position()))));
    }

    private static Optional<StoredFile> find(Transaction tx, String id) {
        return FileIds.parse(id).flatMap(number -> FileTable.find(tx, number));
    }

    private static FileInfo describe(Transaction tx, StoredFile file) {
        Tally tally = PaymentTables.tally(tx, file.id());
        Status status =
                file.reason() != null ? Status.RJCT : file.state() == FileState.RECEIVED ? Status.RCVD : tally.status();
        Arrival arrival = file.arrival();
        return new FileInfo(
                file.textId(),
                arrival.partnerId(),
                arrival.name(),
                arrival.correlationId(),
                arrival.receivedAt(),
                file.state(),
                status,
                tally.byStatus(),
                tally.count(PaymentState.IN_DOUBT),
                file.reason(),
                AuditTrail.conflictOf(tx, file.id())
                        .map(conflict -> new Problem(ErrorCode.FIN_006, conflict))
                        .or(() -> WorkQueue.waitOf(tx, file.id()))
                        .or(() -> review(tally))
                        .orElse(null),
                ReportTable.delivered(tx, file.id()));
    }

    private static Optional<Problem> review(Tally tally) {
        if (tally.count(PaymentState.IN_DOUBT) > 0) {
            return Optional.of(
                    new Problem(ErrorCode.FIN_006, "Payments in doubt: " + tally.count(PaymentState.IN_DOUBT) + "."));
        }
        long held = tally.count(PaymentState.HELD);
        return held == 0
                ? Optional.empty()
                : Optional.of(new Problem(ErrorCode.VAL_016, "Payments held for review: " + held + "."));
    }
}
