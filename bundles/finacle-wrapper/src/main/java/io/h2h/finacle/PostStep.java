package io.h2h.finacle;

import io.h2h.api.Extension;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.banking.BatchBooking;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.Postings;
import io.h2h.api.step.StepContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Component;

/** Hands the payments that are due to the profile's core banking provider. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = {Extension.STEP_CODE + "=FINACLE_POST", Extension.ENDPOINT + "=finacle:postPayment"})
public final class PostStep implements Processor, SettingsCheck {
    private static final String PROVIDER = "provider";
    private static final String BATCH_BOOKING = "batchBooking";
    private static final String MAX_CREDITS = "maxCredits";

    @Override
    public void process(Exchange exchange) {
        StepContext context = StepContext.of(exchange);
        Settings settings = context.settings();
        Postings.of(exchange)
                .sendThrough(context.extension(CoreBankingIntegration.class, provider(settings)), booking(settings));
    }

    @Override
    public void check(Settings settings) {
        settings.allowOnly(PROVIDER, BATCH_BOOKING, MAX_CREDITS);
        if (provider(settings).isBlank()) {
            throw new InvalidSetting(PROVIDER, "must name a core banking provider");
        }
        booking(settings);
    }

    private static BatchBooking booking(Settings settings) {
        String when = settings.choice(BATCH_BOOKING, "never", "never", "requested", "preferred");
        int most = (int) settings.number(MAX_CREDITS, 100, 2, Finacle.MAX_CREDITS);
        return when.equals("never") ? BatchBooking.NEVER : new BatchBooking(when.equals("preferred"), most);
    }

    private static String provider(Settings settings) {
        return settings.text(PROVIDER, Finacle.NAME);
    }
}
