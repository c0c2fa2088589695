package io.h2h.itests.plugin;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.step.PaymentGroup;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;

/** A vendor's step in Java. */
public final class HoldEverything implements Processor {
    @Override
    public void process(Exchange exchange) {
        PaymentGroup.of(exchange).open().forEach(entry -> entry.hold(new Problem(ErrorCode.VAL_016, "Held in Java.")));
    }
}
