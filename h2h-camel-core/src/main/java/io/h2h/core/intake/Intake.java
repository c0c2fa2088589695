package io.h2h.core.intake;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;
import io.h2h.api.step.RouteStep;
import io.h2h.core.registry.Kind;
import io.h2h.core.registry.Selection;
import io.h2h.core.single.SingleSubmissions;
import io.h2h.core.step.Host;
import io.h2h.core.step.Purpose;
import io.h2h.core.step.StepExecutor;
import io.h2h.core.step.StepFailure;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.CheckResult;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.Trace;
import io.h2h.host.step.FileScope;
import io.h2h.store.Transaction;
import io.h2h.store.file.Arrival;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.MessageIdentity;
import io.h2h.store.file.ReportTable;
import io.h2h.store.file.StoredContent;
import io.h2h.store.file.StoredFile;
import io.h2h.store.key.DuplicateKeys;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.RecentGroups;
import io.h2h.store.work.Claim;
import io.h2h.store.work.WorkKind;
import io.h2h.store.work.WorkQueue;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The intake phase: commits a file's payments, or its rejection, with the reports that it is then owed. */
public final class Intake {
    private final Host host;

    public Intake(Host host) {
        this.host = host;
    }

    /** Returns the file's new state. A failure that may pass is thrown, and leaves nothing behind. */
    public FileState run(Claim claim, StoredFile file) {
        host.keys().requireReady(host.database());
        return attempt(claim, file, false)
                .or(() -> attempt(claim, file, true))
                .orElseThrow(() ->
                        new GatewayException(ErrorCode.SYS_004, "The duplicate keys changed while the file was read."));
    }

    /**
     * Empty if the file must be read again. The second attempt is {@code careful}: no other file of the partner can
     * overtake it, and single payments are judged one by one, so that none is rejected for another's fault.
     */
    private Optional<FileState> attempt(Claim claim, StoredFile file, boolean careful) {
        FileScope scope = host.scopeOf(file);
        IntegrationProfile profile = scope.profile();
        try (StepExecutor steps = new StepExecutor(host, file, scope, profile.stepsOf(Phase.INTAKE), Purpose.LIVE)) {
            MessageIdentity message;
            RuntimeException failure;
            try (Transaction tx = host.database().begin()) {
                WorkQueue.supersede(tx, claim);
                if (careful) {
                    FileTable.lockAcceptance(tx, claim.partnerId());
                }
                DuplicateKeys keys =
                        new DuplicateKeys(tx, host.keys(), claim.partnerId(), file.id(), file.holdsSinglePayments());
                RecentGroups.Pending groups = host.recent().new Pending();
                StoreDestination store = new StoreDestination(
                        tx,
                        claim,
                        scope,
                        keys,
                        (group, frozen) -> groups.add(
                                new PaymentId(file.id(), group.all().get(0).position()), frozen.payments()));
                IntakePass pass = new IntakePass(host, file, scope, steps, store);
                try {
                    InputStream content = file.content().open(host.database());
                    UUID contentKey = file.holdsSinglePayments()
                            ? pass.readSinglePayments(content, careful)
                            : pass.readSealed(content);
                    if (!file.holdsSinglePayments()) {
                        store.refuseRepeatedFile(contentKey, pass.message());
                    }
                    if (!keys.store()) {
                        return Optional.empty();
                    }
                    steps.pins().requireAllPresent();
                    FileState next =
                            profile.stepsOf(Phase.SCREENING).isEmpty() ? FileState.POSTING : FileState.SCREENING;
                    FileTable.accept(
                            tx, file.id(), profile.id(), pass.message(), contentKey, liveVersions(profile), next);
                    String detail = pass.totals().count() + " payments "
                            + pass.totals().byCurrency() + ", under profile version " + profile.version();
                    close(tx, claim, file, events(steps, scope, null), host.event("FILE_ACCEPTED", detail));
                    if (next == FileState.POSTING) {
                        WorkQueue.addPostings(tx, file.id());
                        WorkQueue.finish(tx, claim);
                    } else {
                        WorkQueue.progressed(tx, claim);
                    }
                    tx.commit();
                    keys.committed();
                    if (next == FileState.POSTING) {
                        groups.committed();
                    }
                    return Optional.of(next);
                } catch (RuntimeException e) {
                    message = pass.message();
                    failure = e;
                }
            }
            steps.pins().requireAllPresent();
            Problem reason = rejectionOrThrow(failure);
            if (file.holdsSinglePayments() && !careful) {
                return Optional.empty();
            }
            List<Trace.Event> events = events(steps, scope, failure);
            host.stepFailed(failure, reason.code() + " " + reason.detail()).ifPresent(events::add);
            return Optional.of(reject(claim, file, profile, message, reason, events));
        }
    }

    /** Runs intake on a plain file and rolls it back. */
    public CheckResult check(
            String partnerId,
            String messageType,
            String fileName,
            InputStream content,
            Consumer<PaymentResult> payments) {
        Instant now = host.clock().instant();
        Arrival arrival = new Arrival(
                partnerId, "", messageType, "check", fileName, UUID.randomUUID().toString(), now);
        StoredFile file = new StoredFile(
                FileIds.next(now),
                arrival,
                new StoredContent(0, 0),
                null,
                FileState.RECEIVED,
                MessageIdentity.UNKNOWN,
                null,
                List.of());
        FileScope scope = host.scopeOf(file);
        List<RouteStep> all = scope.profile().stepsOf(Phase.INTAKE);
        host.keys().requireReady(host.database());
        Claim nobody = new Claim(file.id(), WorkKind.INTAKE, 0, partnerId, 0, host.node(), null);
        try (StepExecutor steps = new StepExecutor(host, file, scope, all.subList(1, all.size()), Purpose.DRY_RUN);
                Transaction tx = host.database().begin()) {
            StoreDestination store = new StoreDestination(
                    tx,
                    nobody,
                    scope,
                    new DuplicateKeys(tx, host.keys(), partnerId, file.id(), false),
                    (group, frozen) -> group.all()
                            .forEach(entry -> payments.accept(new PaymentResult(
                                    entry.id(),
                                    entry.payment(),
                                    entry.isRejected() ? Status.RJCT : Status.PDNG,
                                    entry.problem(),
                                    ""))));
            IntakePass pass = new IntakePass(host, file, scope, steps, store);
            Problem rejection = null;
            try {
                store.refuseRepeatedFile(pass.readPlain(content), pass.message());
            } catch (RuntimeException e) {
                rejection = rejectionOrThrow(e);
            }
            return new CheckResult(
                    rejection, pass.totals().count(), pass.totals().byCurrency());
        }
    }

    private FileState reject(
            Claim claim,
            StoredFile file,
            IntegrationProfile profile,
            MessageIdentity message,
            Problem reason,
            List<Trace.Event> events) {
        String detail = reason.code() + " " + reason.detail();
        FileState state = reason.code() == ErrorCode.IDEM_001 ? FileState.DUPLICATE : FileState.REJECTED;
        host.database().run(tx -> {
            FileTable.reject(tx, claim.fileId(), profile.id(), message, state, reason);
            close(tx, claim, file, events, host.event("FILE_" + state, detail));
            if (!SingleSubmissions.isAnsweredDirectly(file, host.clock())) {
                ReportTable.oweOutcome(tx, claim.fileId());
            }
            WorkQueue.finish(tx, claim);
        });
        return state;
    }

    private List<Trace.Event> events(StepExecutor steps, FileScope scope, @Nullable RuntimeException failure) {
        List<Trace.Event> events = steps.takeEvents(failure);
        scope.signature().ifPresent(signature -> events.add(host.event("SIGNATURE_PROVEN", signature)));
        return events;
    }

    /** The file keeps these for its later phases, for as long as they are in service. */
    private List<String> liveVersions(IntegrationProfile profile) {
        return Stream.of(Phase.SCREENING, Phase.POSTING, Phase.REPORTING)
                .flatMap(phase -> profile.stepsOf(phase).stream())
                .flatMap(step -> host.registry().best(Kind.STEP, step.code(), profile.partnerId()).stream())
                .map(Selection::keep)
                .toList();
    }

    private static void close(
            Transaction tx, Claim claim, StoredFile file, List<Trace.Event> events, Trace.Event verdict) {
        WorkQueue.fence(tx, claim);
        events.add(verdict);
        AuditTrail.add(tx, claim.fileId(), events);
        if (!file.holdsSinglePayments()) {
            ReportTable.owe(tx, claim.fileId(), Report.Kind.RECEIVED);
        }
    }

    static Problem rejectionOrThrow(RuntimeException failure) {
        Problem problem = StepFailure.problemOf(failure);
        if (problem.code().retryable() || StepFailure.asksForReview(failure)) {
            throw failure;
        }
        return problem;
    }
}
