package ${package};

import io.h2h.api.ErrorCode;
import io.h2h.api.Extension;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.api.step.StepContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Component;

/** Rejects payments whose reference lacks the agreed prefix. One instance serves many threads, so it keeps no state. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = {Extension.STEP_CODE + "=${stepCode}", Extension.PARTNER + "=${partner}"})
public final class ReferenceCheck implements Processor, SettingsCheck {
    @Override
    public void check(Settings settings) {
        prefix(settings);
    }

    @Override
    public void process(Exchange exchange) {
        String prefix = prefix(StepContext.of(exchange).settings());
        for (PaymentEntry entry : PaymentGroup.of(exchange).open()) {
            Payment payment = entry.payment();
            if (!payment.reference().startsWith(prefix)) {
                String sentence = "reference " + Problem.quote(payment.reference()) + " must start with "
                        + Problem.quote(prefix) + ".";
                entry.reject(Problem.at(payment, ErrorCode.VAL_013, sentence));
            }
        }
    }

    private static String prefix(Settings settings) {
        settings.allowOnly("prefix");
        String prefix = settings.text("prefix", "INV-");
        if (prefix.isBlank()) {
            throw new InvalidSetting("prefix", "must not be empty");
        }
        return prefix;
    }
}
