package io.h2h.fileadapter;

import io.h2h.api.Accounts;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import java.util.HashSet;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each cause of an outage once, and then its end. */
final class FailureLog {
    private static final Logger LOG = LoggerFactory.getLogger(FailureLog.class);
    private static final int MAX_CAUSES = 20;

    private final String subject;
    private final Set<Problem> logged = new HashSet<>();

    FailureLog(String subject) {
        this.subject = subject;
    }

    synchronized void failed(GatewayException failure) {
        Problem problem = failure.problem();
        if (logged.size() < MAX_CAUSES && logged.add(problem)) {
            LOG.error("{} {}", problem.code(), Accounts.maskAll(problem.detail()));
        }
    }

    synchronized void succeeded() {
        if (!logged.isEmpty()) {
            logged.clear();
            LOG.info("{} works again", subject);
        }
    }
}
