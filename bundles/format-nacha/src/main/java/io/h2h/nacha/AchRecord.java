package io.h2h.nacha;

import static io.h2h.api.Problem.quote;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;

/** One record, padded to its full length. */
record AchRecord(int line, String text) {
    static final int LENGTH = 94;

    char type() {
        return text.charAt(0);
    }

    String get(Field field) {
        return raw(field).strip();
    }

    String raw(Field field) {
        return text.substring(field.first() - 1, field.last());
    }

    /** Negative unless the field is filled with digits. */
    long number(Field field) {
        long number = 0;
        for (int i = field.first() - 1; i < field.last(); i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = number * 10 + digit;
        }
        return number;
    }

    Problem problem(ErrorCode code, Field field, String complaint) {
        return Problem.atLine(line, code, field.describe() + " " + quote(get(field)) + " " + complaint + ".");
    }
}
