package io.h2h.calendar;

import io.h2h.api.Extension;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.api.step.StepContext;
import io.h2h.host.step.FileScope;
import io.h2h.host.step.PaymentGate;
import io.h2h.host.step.Routing;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Component;

/** Moves or rejects payments that are late or dated on a closed day. Only the time of receipt counts, so a repeat agrees. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = Extension.STEP_CODE + "=CUT_OFF")
public final class CutOffStep implements Processor, SettingsCheck {
    private final Holidays holidays = new Holidays();

    private record Case(Terms terms, LocalDate asked) {}

    @Override
    public void check(Settings settings) {
        Terms.check(settings, holidays);
    }

    @Override
    public void process(Exchange exchange) {
        StepContext context = StepContext.of(exchange);
        FileScope scope = FileScope.of(exchange);
        PaymentGate gate = new PaymentGate(scope);
        Map<String, Terms> byCurrency = new HashMap<>();
        Map<Case, Terms.Ruling> rulings = new HashMap<>();
        for (PaymentEntry entry : PaymentGroup.of(exchange).open()) {
            Payment payment = entry.payment();
            Terms terms = byCurrency.computeIfAbsent(
                    payment.currency(),
                    currency ->
                            Terms.of(context.settings(), currency, scope.bank().timeZone(), holidays));
            Routing routing = gate.admit(entry);
            if (routing == null || (routing.ownBank() && terms.exemptsOwnBank())) {
                continue;
            }
            Terms.Ruling ruling = rulings.computeIfAbsent(
                    new Case(terms, payment.valueDate()), found -> terms.ruleOn(found.asked(), context.receivedAt()));
            Problem refusal = ruling.refusal();
            if (refusal != null) {
                entry.reject(Problem.at(payment, refusal.code(), refusal.detail()));
            } else if (!ruling.date().equals(payment.valueDate())) {
                entry.amend(payment.withValueDate(ruling.date()));
            }
        }
    }
}
