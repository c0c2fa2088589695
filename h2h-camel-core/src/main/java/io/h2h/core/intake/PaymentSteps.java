package io.h2h.core.intake;

import io.h2h.api.Problem;
import io.h2h.api.step.PaymentGroup;
import io.h2h.core.step.FrozenGroup;
import io.h2h.core.step.Host;
import io.h2h.core.step.StepExecutor;
import io.h2h.core.step.StepFailure;
import io.h2h.core.step.Stopping;
import io.h2h.host.config.RequiredSteps;
import io.h2h.host.step.FileScope;
import org.apache.camel.Exchange;

/** Takes each group through the steps of intake that follow the reader, and to its destination. */
final class PaymentSteps {
    private final Host host;
    private final FileScope scope;
    private final StepExecutor steps;
    private final Destination destination;
    private volatile int first;
    private volatile boolean refusalsAreOwn;

    PaymentSteps(Host host, FileScope scope, StepExecutor steps, Destination destination) {
        this.host = host;
        this.scope = scope;
        this.steps = steps;
        this.destination = destination;
    }

    /** Which step reads the file is known only once it has been called. */
    void startAt(int step) {
        first = step;
    }

    /** From now on, a step's refusal rejects the group's payments, not the file. */
    void confineRefusals() {
        refusalsAreOwn = true;
    }

    /** Runs the steps that need no database, and returns the rest of the group's work. */
    Runnable check(PaymentGroup group) {
        Stopping.check(host);
        steps.pins().requireAllPresent();
        int keyStep = Math.max(first, steps.indexOf(RequiredSteps.DUPLICATE_CHECK));
        Exchange exchange = steps.newExchange(group);
        call(first, keyStep, group, exchange);
        // As a rule only the duplicate check is left, which amends nothing.
        FrozenGroup early = keyStep + 1 >= steps.size() ? FrozenGroup.of(group, scope) : null;
        DuplicateCheck.Turn turn = new DuplicateCheck.Turn(destination.prepareKeys(group.open()));
        return () -> {
            steps.pins().requireAllPresent();
            exchange.setProperty(DuplicateCheck.PROPERTY, turn);
            call(keyStep, steps.size(), group, exchange);
            turn.take();
            destination.put(group, early == null ? FrozenGroup.of(group, scope) : early.after(group, scope));
        };
    }

    private void call(int from, int to, PaymentGroup group, Exchange exchange) {
        try {
            steps.callEach(from, to, exchange);
        } catch (StepFailure e) {
            if (!refusalsAreOwn) {
                throw e;
            }
            Problem reason = Intake.rejectionOrThrow(e);
            group.all().forEach(entry -> entry.reject(reason));
            exchange.setException(null);
        }
    }
}
