package io.h2h.core.intake;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.host.config.RequiredSteps;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Component;

/** The step that takes each payment's duplicate key, and rejects or holds repeats. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = {Extension.STEP_CODE + "=" + RequiredSteps.DUPLICATE_CHECK, Extension.ENDPOINT + "=idempotent:check"
        })
public final class DuplicateCheck implements Processor, SettingsCheck {
    static final String PROPERTY = "h2h.duplicateKeys";

    /** One group's turn at the file's keys. */
    static final class Turn {
        private final Runnable takeKeys;
        private boolean taken;

        Turn(Runnable takeKeys) {
            this.takeKeys = takeKeys;
        }

        /** The host calls this too, so no profile or replaced step can leave a payment without its key. */
        void take() {
            if (!taken) {
                takeKeys.run();
                taken = true;
            }
        }
    }

    @Override
    public void process(Exchange exchange) {
        if (!(exchange.getProperty(PROPERTY) instanceof Turn turn)) {
            throw new IllegalStateException("Duplicates are checked in intake, after the step that reads the file");
        }
        turn.take();
    }

    @Override
    public void check(Settings settings) {
        settings.allowOnly();
    }
}
