package io.h2h.core.partner;

import io.h2h.api.Accounts;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.core.step.StepFailure;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the bank's own failures, which name bundles, hosts and SQL, in the log. The partner gets only their code. */
final class Discretion {
    private static final Logger LOG = LoggerFactory.getLogger(Discretion.class);

    @FunctionalInterface
    interface Work<T, E extends Exception> {
        T get() throws E;
    }

    private Discretion() {}

    static <T, E extends Exception> T guard(Work<T, E> work) throws E {
        try {
            return work.get();
        } catch (RuntimeException e) {
            Problem problem = StepFailure.problemOf(e);
            if (!problem.code().retryable()) {
                throw new GatewayException(problem);
            }
            LOG.warn("A partner's request failed: {} {}", problem.code(), Accounts.maskAll(problem.detail()));
            throw new GatewayException(problem.code(), problem.code().meaning() + ".");
        }
    }
}
