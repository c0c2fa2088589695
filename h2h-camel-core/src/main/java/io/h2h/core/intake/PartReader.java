package io.h2h.core.intake;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.core.step.StepExecutor;
import io.h2h.core.step.StepFailure;
import io.h2h.host.step.FileParts;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.camel.Exchange;

/** Reads the files inside a file: each has totals of its own, and none may come twice. */
final class PartReader implements FileParts.Reader {
    private static final int MAX_PARTS = 10_000;

    private final StepExecutor steps;
    private final int step;
    private final GroupingSink sink;
    private final Consumer<Exchange> laterSteps;
    private final Map<Object, String> namesByIdentity = new HashMap<>();
    private int parts;

    PartReader(StepExecutor steps, int step, GroupingSink sink, Consumer<Exchange> laterSteps) {
        this.steps = steps;
        this.step = step;
        this.sink = sink;
        this.laterSteps = laterSteps;
    }

    @Override
    public synchronized void read(String name, InputStream content) {
        if (++parts > MAX_PARTS) {
            throw new GatewayException(ErrorCode.FILE_005, "The file holds more than " + MAX_PARTS + " files.");
        }
        steps.enterPart(name);
        long countBefore = sink.totals().count();
        KeyedContent keyed = new KeyedContent(content);
        Plaintext part = new Plaintext(steps.attribute(step, keyed));
        try {
            laterSteps.accept(steps.newExchange(part));
            if (!part.readToEnd()) {
                throw new GatewayException(ErrorCode.FILE_005, "The file goes on far past its last payment.");
            }
            String messageId = sink.endPart(countBefore);
            refuseRepeat(keyed.key(), name, "content");
            if (!messageId.isEmpty()) {
                refuseRepeat(messageId, name, "message id");
            }
        } catch (RuntimeException e) {
            Problem problem = StepFailure.problemOf(e);
            boolean aboutPart =
                    problem.code().name().startsWith("FILE") && !problem.code().retryable();
            throw aboutPart
                    ? new GatewayException(problem.code(), "In " + Problem.quote(name) + ": " + problem.detail(), e)
                    : e;
        }
    }

    /** Equal payments with no reference are all paid when they come in one file, so a repeated part would pay twice. */
    private void refuseRepeat(Object identity, String name, String what) {
        String earlier = namesByIdentity.putIfAbsent(identity, name);
        if (earlier != null) {
            throw new GatewayException(
                    ErrorCode.FILE_001, "It has the same " + what + " as " + Problem.quote(earlier) + ".");
        }
    }
}
