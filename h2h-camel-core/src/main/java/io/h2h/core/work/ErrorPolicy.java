package io.h2h.core.work;

import com.google.common.base.Throwables;
import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.core.registry.Missing;
import io.h2h.core.step.Host;
import io.h2h.core.step.Postponed;
import io.h2h.core.step.StepFailure;
import io.h2h.core.step.Stopping;
import io.h2h.host.config.SecretStore;
import io.h2h.host.operator.Trace;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.StoredFile;
import io.h2h.store.work.Claim;
import io.h2h.store.work.ClaimLost;
import io.h2h.store.work.Wait;
import io.h2h.store.work.WorkQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one place that decides what a failure means: wait it out, retry it, send it to review, or make it a dead letter.
 * Whichever it is, the work rests in the database, with its reason, and holds no thread.
 */
final class ErrorPolicy {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorPolicy.class);
    private static final Duration FIRST_BACK_OFF = Duration.ofSeconds(1);
    private static final Duration SECRETS_RECHECK = Duration.ofSeconds(2);
    private static final int MAX_DOUBLINGS = 10;
    private static final int RETRIES_WITHOUT_PROFILE = 10;
    /** An arrival on this node ends the wait at once; this lets another node that has the step try. */
    private static final Duration MISSING_RECHECK = Duration.ofSeconds(5);

    private final Host host;

    ErrorPolicy(Host host) {
        this.host = host;
    }

    /** The count of arrivals is the registry's from before the work began. */
    void handle(Claim claim, Throwable failure, long arrivalsBefore) {
        if (StepFailure.find(failure, ClaimLost.class).isPresent()) {
            LOG.warn("File {} was taken over by another worker", FileIds.text(claim.fileId()));
            return;
        }
        int maxRetries = maxRetries(claim);
        Wait wait = host.database().call(tx -> {
            Wait decided = decide(failure, WorkQueue.failures(tx, claim), maxRetries);
            WorkQueue.release(tx, claim, decided);
            AuditTrail.add(tx, claim.fileId(), events(claim, failure, decided));
            return decided;
        });
        Problem problem = wait.reason();
        if (problem != null && (isNews(problem, claim) || wait.kind().needsOperator())) {
            String trace = problem.code() == ErrorCode.SYS_002 ? "\n" + Throwables.getStackTraceAsString(failure) : "";
            LOG.warn(
                    "File {} waits ({}): {} {}",
                    FileIds.text(claim.fileId()),
                    wait.kind(),
                    problem.code(),
                    Accounts.maskAll(problem.detail() + trace));
        }
        if (wait.missing() != null && host.registry().arrivals() != arrivalsBefore) {
            host.database().run(WorkQueue::wakeWaiting);
        }
    }

    private static Wait decide(Throwable failure, int failures, int maxRetries) {
        if (StepFailure.find(failure, Stopping.class).isPresent()) {
            return Wait.NONE;
        }
        Problem problem = StepFailure.problemOf(failure);
        Optional<Wait> blocked = StepFailure.find(failure, Postponed.class)
                .map(Postponed::rest)
                .or(() -> StepFailure.find(failure, Missing.class)
                        .map(missing -> new Wait(Wait.Kind.BLOCKED, MISSING_RECHECK, problem, missing.what())));
        if (blocked.isPresent()) {
            return blocked.get();
        }
        if (problem.code() == ErrorCode.SYS_004) {
            return Wait.of(Wait.Kind.BLOCKED, FIRST_BACK_OFF, problem);
        }
        if (StepFailure.find(failure, SecretStore.Outage.class).isPresent()) {
            return Wait.of(Wait.Kind.BLOCKED, SECRETS_RECHECK, problem);
        }
        if (!problem.code().retryable() || StepFailure.asksForReview(failure)) {
            return Wait.of(Wait.Kind.REVIEW, Duration.ZERO, problem);
        }
        return Wait.of(
                failures < maxRetries ? Wait.Kind.RETRY : Wait.Kind.DEAD_LETTER,
                FIRST_BACK_OFF.multipliedBy(1L << Math.min(failures, MAX_DOUBLINGS)),
                problem);
    }

    private int maxRetries(Claim claim) {
        return host.database()
                .call(tx -> FileTable.find(tx, claim.fileId()))
                .map(StoredFile::profileId)
                .map(id -> host.config().profile(id).maxRetries())
                .orElse(RETRIES_WITHOUT_PROFILE);
    }

    private List<Trace.Event> events(Claim claim, Throwable failure, Wait wait) {
        Problem problem = wait.reason();
        if (problem == null) {
            return List.of();
        }
        String detail = problem.code() + " " + problem.detail();
        if (wait.kind() == Wait.Kind.BLOCKED) {
            return isNews(problem, claim) ? List.of(host.event("FILE_WAITING", detail)) : List.of();
        }
        List<Trace.Event> events = new ArrayList<>();
        host.stepFailed(failure, detail).ifPresent(events::add);
        events.add(
                wait.kind() == Wait.Kind.RETRY
                        ? host.event(
                                "RETRY_MESSAGE",
                                claim.kind() + " again in " + wait.time().toSeconds() + " s: " + detail)
                        : host.event("DLQ_MESSAGE", claim.kind() + " " + wait.kind() + ": " + detail));
        return events;
    }

    /** An outage of the core is one piece of news, though each probe words it anew. */
    private static boolean isNews(Problem problem, Claim claim) {
        Problem last = claim.lastWait();
        return last == null
                || (problem.code() == ErrorCode.FIN_007 ? last.code() != ErrorCode.FIN_007 : !problem.equals(last));
    }
}
