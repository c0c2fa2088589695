package io.h2h.flows.run;

import org.apache.camel.Exchange;
import org.apache.camel.ValidationException;

/** A message broke a predicate or a schema. */
public final class Invalid extends ValidationException {
    private static final long serialVersionUID = 1L;

    private final String sentence;

    public Invalid(Exchange exchange, String sentence) {
        super(exchange, sentence);
        this.sentence = sentence;
    }

    String sentence() {
        return sentence;
    }

    /** Without what Camel says about the exchange. */
    @Override
    public String getMessage() {
        return sentence;
    }
}
