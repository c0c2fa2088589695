package io.h2h.acknack;

import io.h2h.api.ErrorCode;
import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.report.Report;
import io.h2h.api.report.ReportFile;
import io.h2h.api.report.ReportFormat;
import io.h2h.api.step.StepContext;
import io.h2h.host.config.Definition;
import io.h2h.host.mapping.TransformEngine;
import io.h2h.host.step.FileScope;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Component;

/** Turns a report into a file. The bytes are made when a later step asks for them. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = {Extension.STEP_CODE + "=TRANSFORM_ACK", Extension.ENDPOINT + "=ack-nack:generate"})
public final class TransformAckStep implements Processor, SettingsCheck {
    private static final String TEMPLATE = "template";

    @Override
    public void check(Settings settings) {
        settings.allowOnly("format", "list", TEMPLATE);
        if (settings.has("format") && !settings.text(TEMPLATE, "").isEmpty()) {
            throw new InvalidSetting(TEMPLATE, "cannot be used together with 'format'");
        }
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
        Report report = listing.applyTo(whole);
        if (context.settings().has(TEMPLATE)) {
            Definition template = FileScope.of(exchange)
                    .profile()
                    .definition(Definition.Kind.ACK_TEMPLATE, context.settings().text(TEMPLATE));
            exchange.getIn().setBody(fromTemplate(template, report, context));
            return;
        }
        ReportFormat format = context.extension(ReportFormat.class, formatName(context.settings()));
        String name = report.baseName() + "." + format.fileExtension();
        exchange.getIn().setBody(new ReportFile(name, out -> format.write(report, out, context)));
    }

    private static ReportFile fromTemplate(Definition definition, Report report, StepContext context) {
        AckTemplate template = new AckTemplate(definition.settings());
        TransformEngine engine = context.extension(TransformEngine.class, template.engine());
        return new ReportFile(report.baseName() + "." + template.extension(), out -> {
            try {
                template.write(report, engine, out);
            } catch (InvalidSetting e) {
                throw new GatewayException(
                        ErrorCode.SYS_003,
                        "Version " + definition.version() + " of the " + definition.fullName() + ": " + e.getMessage()
                                + ".");
            }
        });
    }

    private static String formatName(Settings settings) {
        return settings.text("format", Pain002Format.NAME);
    }
}
