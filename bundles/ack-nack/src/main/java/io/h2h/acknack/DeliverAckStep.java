package io.h2h.acknack;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.report.ReportFile;
import io.h2h.api.step.StepContext;
import io.h2h.host.channel.ReportChannel;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.RequiredSteps;
import io.h2h.host.step.FileScope;
import java.io.IOException;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Component;

/** Sends a report back by the channel that its file came in on. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = Extension.STEP_CODE + "=" + RequiredSteps.DELIVER)
public final class DeliverAckStep implements Processor, SettingsCheck {
    @Override
    public void check(Settings settings) {
        settings.allowOnly();
    }

    @Override
    public void process(Exchange exchange) throws IOException {
        ChannelConfig channel = FileScope.of(exchange).channel();
        StepContext.of(exchange)
                .extension(ReportChannel.class, channel.type())
                .deliver(channel, ReportFile.of(exchange));
    }
}
