package io.h2h.core.step;

import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.core.registry.Missing;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What a step, or something that it handed on, threw; with the step's name. */
public final class StepFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int MAX_CAUSES = 20;

    private final String step;
    private final String origin;
    private boolean forReview;

    StepFailure(String step, String origin, Throwable cause) {
        super("Step " + step + " (" + origin + ") failed", cause);
        this.step = step;
        this.origin = origin;
    }

    public String step() {
        return step;
    }

    /** The step's bundle and version. */
    public String origin() {
        return origin;
    }

    /** The outermost exception of a type in a chain of causes. */
    public static <T> Optional<T> find(Throwable failure, Class<T> type) {
        return chain(failure).filter(type::isInstance).map(type::cast).findFirst();
    }

    /** Whether the step that failed set {@code h2h.manualReview}, or cleared {@code h2h.retryable}. */
    public static boolean asksForReview(Throwable failure) {
        return find(failure, StepFailure.class).filter(step -> step.forReview).isPresent();
    }

    void markForReview() {
        forReview = true;
    }

    /** Whether the step's code may still be running. */
    public static boolean isHang(Throwable failure) {
        return find(failure, Watchdog.Hung.class).isPresent();
    }

    /** The name that the failure gave itself, or else {@code SYS_002}. */
    public static Problem problemOf(Throwable failure) {
        return find(failure, Missing.class)
                .map(missing -> new Problem(ErrorCode.SYS_001, String.valueOf(missing.getMessage())))
                .or(() -> find(failure, GatewayException.class).map(GatewayException::problem))
                .orElseGet(() -> {
                    String who = find(failure, StepFailure.class)
                            .map(Throwable::getMessage)
                            .orElse("The gateway failed");
                    Throwable root =
                            chain(failure).reduce((outer, inner) -> inner).orElse(failure);
                    return new Problem(
                            ErrorCode.SYS_002,
                            who + ": "
                                    + Accounts.maskAll(
                                            root instanceof Watchdog.Hung
                                                    ? String.valueOf(root.getMessage())
                                                    : root.toString()));
                });
    }

    private static Stream<Throwable> chain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES);
    }
}
