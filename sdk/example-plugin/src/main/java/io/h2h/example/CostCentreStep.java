package io.h2h.example;

import io.h2h.api.ErrorCode;
import io.h2h.api.Extension;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.api.step.StepContext;
import java.util.SortedSet;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Component;

/** Puts the booking text of a payment's cost centre before its narrative, and holds the payment if it cannot. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = {Extension.STEP_CODE + "=ACME_COST_CENTRE", Extension.PARTNER + "=ACME"})
public final class CostCentreStep implements Processor, SettingsCheck {
    /** What clearing carries. Cutting a longer narrative could lose an invoice number. */
    private static final int MAX_NARRATIVE_CHARS = 140;

    @Override
    public void check(Settings settings) {
        CostCentres.of(settings);
    }

    @Override
    public void process(Exchange exchange) {
        CostCentres centres = CostCentres.of(StepContext.of(exchange).settings());
        for (PaymentEntry entry : PaymentGroup.of(exchange).open()) {
            SortedSet<String> named = CostCentres.namedIn(entry.payment());
            if (named.size() == 1) {
                book(entry, named.first(), centres);
            } else if (named.size() > 1) {
                hold(entry, "it names several cost centres, " + Problem.quote(String.join(", ", named)) + ".");
            }
        }
    }

    private static void book(PaymentEntry entry, String centre, CostCentres centres) {
        String text = centres.bookingTexts().get(centre);
        if (text == null) {
            hold(entry, "cost centre " + Problem.quote(centre) + " is not known.");
            return;
        }
        Payment payment = entry.payment();
        String narrative = payment.narrative().isEmpty() ? text : text + " / " + payment.narrative();
        if (narrative.length() > MAX_NARRATIVE_CHARS) {
            hold(entry, "the narrative has no room for the booking text " + Problem.quote(text) + ".");
        } else {
            entry.amend(payment.withNarrative(narrative));
        }
    }

    private static void hold(PaymentEntry entry, String sentence) {
        entry.hold(Problem.at(entry.payment(), ErrorCode.VAL_016, sentence));
    }
}
