package io.h2h.nacha;

import static java.util.Objects.requireNonNullElse;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import org.jspecify.annotations.Nullable;

/** Keeps the first fault that rejects the file, while reading goes on so that the file is still counted whole. */
final class Faults {
    private static final int MAX_FAULTS = 100;

    private @Nullable Problem first;
    private int count;

    void add(Problem problem) {
        first = requireNonNullElse(first, problem);
        if (++count == MAX_FAULTS) {
            throwIfAny();
        }
    }

    void add(AchRecord record, Field field, String complaint) {
        add(record.problem(ErrorCode.FILE_001, field, complaint));
    }

    /** Zero, and a fault, for a field that is not a number. */
    long number(AchRecord record, Field field) {
        long number = record.number(field);
        if (number < 0) {
            add(record, field, "is not filled with digits");
        }
        return Math.max(0, number);
    }

    void expect(AchRecord record, Field field, long actual, ErrorCode code) {
        if (number(record, field) != actual) {
            add(record.problem(code, field, "differs from the " + actual + " that the records give"));
        }
    }

    /** For a fault after which nothing more can be read. */
    GatewayException fatal(Problem problem) {
        return new GatewayException(requireNonNullElse(first, problem));
    }

    void throwIfAny() {
        if (first != null) {
            throw new GatewayException(first);
        }
    }
}
