package io.h2h.mapping.worker;

import com.dashjoin.jsonata.ExactJsonata;
import com.dashjoin.jsonata.JException;
import com.dashjoin.jsonata.Jsonata;
import java.util.Map;

/** A JSONata expression. */
final class JsonataProgram implements Program {
    private final ExactJsonata expression;

    JsonataProgram(String text) {
        try {
            expression = new ExactJsonata(text);
        } catch (JException e) {
            int end = Math.min(Math.max(e.getLocation(), 0), text.length());
            throw new Refusal(explain(e) + ", in its line "
                    + Math.max(1, text.substring(0, end).lines().count()));
        }
        JsonataFunctions.registerWith(expression);
    }

    @Override
    public Run with(Map<?, ?> variables) {
        Jsonata.Frame bindings = expression.createFrame();
        variables.forEach((name, value) -> bindings.bind(name.toString(), Decimals.data(value)));
        return input -> {
            try {
                return Decimals.copy(
                        expression.evaluate(Decimals.data(input), bindings),
                        leaf -> Jsonata.NULL_VALUE.equals(leaf) ? null : leaf);
            } catch (RuntimeException e) {
                throw explainCause(e);
            }
        };
    }

    /** The library wraps whatever a function throws, errors too. */
    private static Error explainCause(Throwable thrown) {
        Throwable cause = thrown.getCause();
        if (thrown instanceof Error error) {
            return error;
        } else if (thrown instanceof JException known) {
            return new Refusal(explain(known));
        }
        return cause == null ? new Refusal(thrown.toString()) : explainCause(cause);
    }

    private static String explain(JException e) {
        return e.getError() + ": " + e.getMessage();
    }
}
