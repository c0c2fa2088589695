package io.h2h.shell.upgrade;

import com.google.common.base.Throwables;
import java.util.Objects;
import java.util.stream.Collectors;

/** An upgrade was refused or undone. The message is for the operator. */
public final class UpgradeFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UpgradeFailure(String sentence) {
        super(sentence);
    }

    UpgradeFailure(String sentence, Throwable cause) {
        super(sentence + ": " + describe(cause), cause);
    }

    static String describe(Throwable failure) {
        return Throwables.getCausalChain(failure).stream()
                .map(link -> Objects.requireNonNullElse(link.getMessage(), link.toString()))
                .distinct()
                .collect(Collectors.joining(": "));
    }
}
