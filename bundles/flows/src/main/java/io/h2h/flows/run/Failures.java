package io.h2h.flows.run;

import com.google.common.base.Ascii;
import com.google.common.base.Throwables;
import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Names what went wrong in a flow, and logs it for the one that owns it. */
public final class Failures {
    private static final Logger LOG = LoggerFactory.getLogger("io.h2h.flows");
    private static final int MAX_CHARS = 500;

    private Failures() {}

    public static <T> Optional<T> find(Throwable failure, Class<T> type) {
        return Throwables.getCausalChain(failure).stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }

    /** Whether the same message may succeed later. */
    public static boolean mayPass(Throwable failure) {
        return find(failure, GatewayException.class)
                .filter(named -> named.problem().code().retryable())
                .isPresent();
    }

    /** For operators. */
    public static String describe(Throwable failure) {
        return Accounts.maskAll(find(failure, GatewayException.class)
                .map(named -> named.problem().code() + " " + named.problem().detail())
                .or(() -> find(failure, Invalid.class).map(Invalid::sentence))
                .orElseGet(() -> new Problem(
                                ErrorCode.SYS_009,
                                Throwables.getRootCause(failure).toString())
                        .detail()));
    }

    /** What becomes of a payment whose flow failed. Partners read it, so it leaves out the bank's insides. */
    public static Effect.Verdict verdict(Throwable failure) {
        Optional<Invalid> invalid = find(failure, Invalid.class);
        if (invalid.isPresent()) {
            return new Effect.Verdict(
                    true, new Problem(ErrorCode.VAL_013, invalid.get().sentence()));
        }
        Problem reason = find(failure, GatewayException.class)
                .map(GatewayException::problem)
                .filter(problem -> problem.code() == ErrorCode.SYS_008)
                .orElse(new Problem(ErrorCode.SYS_009, "The payment could not be checked."));
        return new Effect.Verdict(false, reason);
    }

    /** What the host is told when a flow for a file failed. */
    public static RuntimeException ofFile(Throwable failure) {
        return find(failure, Invalid.class)
                .map(invalid -> new GatewayException(ErrorCode.FILE_002, invalid.getMessage()))
                .or(() -> find(failure, GatewayException.class))
                .<RuntimeException>map(named -> named)
                .orElseGet(() -> new IllegalStateException("The flow failed", failure));
    }

    /** Returns the same words as a note for the file's trace. */
    public static Effect.Publish log(String flow, String what, Throwable failure) {
        String text = Ascii.truncate("Flow " + flow + ": " + what + ": " + describe(failure), MAX_CHARS, "...");
        LOG.error("{}", text);
        return new Effect.Publish(Effect.Publish.NOTE, text);
    }
}
