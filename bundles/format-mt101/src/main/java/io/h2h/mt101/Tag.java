package io.h2h.mt101;

import static io.h2h.api.Problem.quote;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import java.util.List;

/**
 * One field of a message's text.
 *
 * @param name such as {@code 32B}
 * @param lines at least one
 */
record Tag(int line, String name, List<String> lines) {
    /** As Prowide's field classes take it. */
    String value() {
        return lines.size() == 1 ? lines.get(0) : String.join("\r\n", lines);
    }

    String onOneLine() {
        return lines.size() == 1 ? lines.get(0) : String.join(" ", lines);
    }

    Problem problem(ErrorCode code, String complaint) {
        return Problem.atLine(line, code, "field " + name + " " + quote(onOneLine()) + " " + complaint + ".");
    }

    GatewayException fault(ErrorCode code, String complaint) {
        return new GatewayException(problem(code, complaint));
    }
}
