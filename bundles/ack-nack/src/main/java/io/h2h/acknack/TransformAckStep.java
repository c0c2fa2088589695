package io.h2h.acknack;

import io.h2h.api.Extension;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.report.Report;
import io.h2h.api.report.ReportFile;
import io.h2h.api.report.ReportFormat;
import io.h2h.api.step.StepContext;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Component;

/** Turns a report into a file. The bytes are made when a later step asks for them. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = {Extension.STEP_CODE + "=TRANSFORM_ACK", Extension.ENDPOINT + "=ack-nack:generate"})
public final class TransformAckStep implements Processor, SettingsCheck {
    @Override
    public void check(Settings settings) {
        settings.allowOnly("format", "list");
        if (formatName(settings).isBlank()) {
            throw new InvalidSetting("format", "must name a report format, such as pain002 or csv");
        }
        Listing.of(settings);
    }

    @Override
    public void process(Exchange exchange) {
        generate(exchange, Listing.of(StepContext.of(exchange).settings()));
    }

    static void generate(Exchange exchange, Listing listing) {
        if (!(exchange.getIn().getBody() instanceof Report whole)) {
            throw new IllegalStateException("This step works on a report: put it in reporting, once");
        }
        StepContext context = StepContext.of(exchange);
        ReportFormat format = context.extension(ReportFormat.class, formatName(context.settings()));
        Report report = listing.applyTo(whole);
        String name = report.baseName() + "." + format.fileExtension();
        exchange.getIn().setBody(new ReportFile(name, out -> format.write(report, out, context)));
    }

    private static String formatName(Settings settings) {
        return settings.text("format", Pain002Format.NAME);
    }
}
