package io.h2h.core.work;

import com.google.common.base.Throwables;
import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.core.registry.Missing;
import io.h2h.core.step.Host;
import io.h2h.core.step.StepFailure;
import io.h2h.core.step.Stopping;
import io.h2h.host.operator.Trace;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.work.Claim;
import io.h2h.store.work.ClaimLost;
import io.h2h.store.work.Wait;
import io.h2h.store.work.WorkQueue;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What happens to work that threw: it rests in the database, with its reason, and holds no thread. */
final class ErrorPolicy {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorPolicy.class);
    private static final Duration FIRST_BACK_OFF = Duration.ofSeconds(1);
    private static final int MAX_DOUBLINGS = 6;
    /** An arrival on this node ends the wait at once; this is for an arrival on a node that was down. */
    private static final Duration MISSING_RECHECK = Duration.ofSeconds(10);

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
        if (StepFailure.find(failure, Stopping.class).isPresent()) {
            host.database().run(tx -> WorkQueue.release(tx, claim, Wait.NONE));
            return;
        }
        Problem problem = StepFailure.problemOf(failure);
        Optional<Missing> missing = StepFailure.find(failure, Missing.class);

        boolean news = !problem.equals(claim.lastWait());
        if (news) {
            String cause = problem.code() == ErrorCode.SYS_002 ? "\n" + Throwables.getStackTraceAsString(failure) : "";
            LOG.warn(
                    "File {} waits: {} {}",
                    FileIds.text(claim.fileId()),
                    problem.code(),
                    Accounts.maskAll(problem.detail() + cause));
        }
        host.database().run(tx -> {
            Duration backOff =
                    FIRST_BACK_OFF.multipliedBy(1L << Math.min(WorkQueue.failures(tx, claim), MAX_DOUBLINGS));
            WorkQueue.release(
                    tx,
                    claim,
                    missing.map(what -> new Wait(MISSING_RECHECK, problem, what.what(), false))
                            .orElseGet(() -> new Wait(backOff, problem, null, true)));
            if (news) {
                AuditTrail.add(tx, claim.fileId(), List.of(event(failure, problem, missing.isPresent())));
            }
        });
        if (missing.isPresent() && host.registry().arrivals() != arrivalsBefore) {
            host.database().run(WorkQueue::wakeWaiting);
        }
    }

    private Trace.Event event(Throwable failure, Problem problem, boolean missing) {
        String detail = problem.code() + " " + problem.detail();
        return StepFailure.find(failure, StepFailure.class)
                .filter(step -> !missing)
                .map(step -> new Trace.Event(
                        host.clock().instant(), host.node(), "STEP_FAILED", step.step(), step.origin(), detail))
                .orElseGet(() -> host.event("FILE_WAITING", detail));
    }
}
