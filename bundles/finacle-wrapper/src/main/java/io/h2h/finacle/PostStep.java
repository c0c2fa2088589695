package io.h2h.finacle;

import io.h2h.api.Extension;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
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

    @Override
    public void process(Exchange exchange) {
        StepContext context = StepContext.of(exchange);
        Postings.of(exchange)
                .sendThrough(context.extension(CoreBankingIntegration.class, provider(context.settings())));
    }

    @Override
    public void check(Settings settings) {
        settings.allowOnly(PROVIDER);
        if (provider(settings).isBlank()) {
            throw new InvalidSetting(PROVIDER, "must name a core banking provider");
        }
    }

    private static String provider(Settings settings) {
        return settings.text(PROVIDER, Finacle.NAME);
    }
}
