package io.h2h.api.step;

import java.util.ArrayList;
import java.util.List;
import org.apache.camel.Exchange;

/** Consecutive payments of one file. A step may amend, reject or hold each; it cannot drop or add one. */
public final class PaymentGroup {
    private final List<PaymentEntry> entries;

    public PaymentGroup(List<PaymentEntry> entries) {
        this.entries = List.copyOf(entries);
    }

    public static PaymentGroup of(Exchange exchange) {
        if (exchange.getIn().getBody() instanceof PaymentGroup group) {
            return group;
        }
        throw new IllegalStateException("This step works on payments: put it after the step that reads the file");
    }

    /** The payments that no step has rejected so far. Held ones are among them. */
    public List<PaymentEntry> open() {
        List<PaymentEntry> open = new ArrayList<>(entries.size());
        for (PaymentEntry entry : entries) {
            if (!entry.isRejected()) {
                open.add(entry);
            }
        }
        return open;
    }

    public List<PaymentEntry> all() {
        return entries;
    }
}
