package io.h2h.blueprint;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.step.PaymentEntry;
import java.util.Arrays;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.blueprint.container.ComponentDefinitionException;

/** {@code h2h:reject} and {@code h2h:hold}. The detail is in Camel's simple language. */
record Verdict(boolean rejects, ErrorCode code, String detail) implements Processor {
    static Verdict of(String element, String code, String detail) {
        ErrorCode known = Arrays.stream(ErrorCode.values())
                .filter(candidate -> candidate.name().equals(code))
                .findFirst()
                .orElseThrow(() -> new ComponentDefinitionException(
                        "The code '" + code + "' of <h2h:" + element + "> is not an error code, such as VAL_013"));
        if (detail.isBlank()) {
            throw new ComponentDefinitionException("<h2h:" + element + "> needs a detail, which the partner reads");
        }
        return new Verdict(element.equals("reject"), known, detail);
    }

    static PaymentEntry entryOf(Exchange exchange) {
        if (exchange.getMessage().getBody() instanceof PaymentEntry entry) {
            return entry;
        }
        throw new IllegalStateException("The h2h: elements work on one payment: split ${body.open} first");
    }

    @Override
    public void process(Exchange exchange) {
        PaymentEntry entry = entryOf(exchange);
        String sentence = exchange.getContext()
                .resolveLanguage("simple")
                .createExpression(detail)
                .evaluate(exchange, String.class);
        Problem problem = Problem.at(entry.payment(), code, Objects.toString(sentence, ""));
        if (rejects) {
            entry.reject(problem);
        } else {
            entry.hold(problem);
        }
    }
}
