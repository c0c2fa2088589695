package io.h2h.core.posting;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.banking.Postings;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Component;

/** The step that adds what was posted, rejected and left in doubt to the file's audit trail, by currency. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = Extension.STEP_CODE + "=EMIT_AUDIT")
public final class PostingAudit implements Processor, SettingsCheck {
    static final String PROPERTY = "h2h.postingTotals";

    /** The totals of one run over a file; the journal has each payment's own record. */
    static final class Totals {
        private final Map<Status, Map<String, Sum>> sums = new EnumMap<>(Status.class);

        private static final class Sum {
            private long count;
            private BigDecimal amount = BigDecimal.ZERO;
        }

        /** Groups may end at the same time. */
        synchronized void addAll(List<PaymentResult> results) {
            results.forEach(this::add);
        }

        private void add(PaymentResult result) {
            Sum sum = sums.computeIfAbsent(result.status(), status -> new HashMap<>())
                    .computeIfAbsent(result.payment().currency(), currency -> new Sum());
            sum.count++;
            sum.amount = sum.amount.add(result.payment().amount());
        }

        synchronized boolean anyAnswered() {
            return sums.keySet().stream().anyMatch(status -> status != Status.PDNG);
        }

        synchronized Optional<String> describe() {
            List<String> parts = new ArrayList<>();
            sums.forEach((status, byCurrency) -> new TreeMap<>(byCurrency)
                    .forEach((currency, sum) -> parts.add(
                            sum.count + " " + status + " for " + currency + " " + sum.amount.toPlainString())));
            return parts.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", parts));
        }
    }

    @Override
    public void process(Exchange exchange) {
        List<PaymentResult> results = Postings.of(exchange).results();
        requireNonNull(exchange.getProperty(PROPERTY, Totals.class)).addAll(results);
    }

    @Override
    public void check(Settings settings) {
        settings.allowOnly();
    }
}
