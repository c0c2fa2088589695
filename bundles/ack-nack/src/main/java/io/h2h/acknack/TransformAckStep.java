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
import io.h2h.host.config.Definitions;
import io.h2h.host.mapping.TransformEngine;
import io.h2h.host.step.FileScope;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Turns a report into a file. The bytes are made when a later step asks for them. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = {Extension.STEP_CODE + "=TRANSFORM_ACK", Extension.ENDPOINT + "=ack-nack:generate"})
public final class TransformAckStep implements Processor, SettingsCheck {
    private static final String TEMPLATE = "template";

    private final Definitions definitions;

    @Activate
    public TransformAckStep(@Reference Definitions definitions) {
        this.definitions = definitions;
    }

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

    void generate(Exchange exchange, Listing listing) {
        if (!(exchange.getIn().getBody() instanceof Report whole)) {
            throw new IllegalStateException("This step works on a report: put it in reporting, once");
        }
        StepContext context = StepContext.of(exchange);
        Report report = listing.applyTo(whole);
        if (context.settings().has(TEMPLATE)) {
            Definition template = FileScope.of(exchange)
                    .profile()
                    .definition(Definition.Kind.ACK_TEMPLATE, context.settings().text(TEMPLATE));
            Optional<ReportFile> file = fromTemplate(template, report, context);
            if (file.isPresent()) {
                exchange.getIn().setBody(file.get());
                return;
            }
        }
        ReportFormat format = context.extension(ReportFormat.class, formatName(context.settings()));
        String name = report.baseName() + "." + format.fileExtension();
        exchange.getIn().setBody(new ReportFile(name, out -> format.write(report, out, context)));
    }

    /**
     * A file keeps the version that it arrived under, unless that fails on this report and has since been replaced or
     * removed. The trial costs a second pass, so only the few files that outlive their version pay for it.
     */
    private Optional<ReportFile> fromTemplate(Definition pinned, Report report, StepContext context) {
        ReportFile file = written(pinned, report, context);
        Optional<Definition> current = definitions.current(Definition.Kind.ACK_TEMPLATE).stream()
                .filter(template -> template.name().equals(pinned.name()))
                .findFirst();
        if (current.filter(template -> template.version() <= pinned.version()).isPresent()) {
            return Optional.of(file);
        }
        try {
            AckTemplate template = new AckTemplate(pinned.settings());
            template.write(
                    report,
                    context.extension(TransformEngine.class, template.engine()),
                    OutputStream.nullOutputStream());
            return Optional.of(file);
        } catch (InvalidSetting e) {
            context.note("Version " + pinned.version() + " of the " + pinned.fullName() + " fails on this report, so "
                    + current.map(newer -> "version " + newer.version()).orElse("pain.002") + " is used.");
            return current.map(newer -> written(newer, report, context));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ReportFile written(Definition definition, Report report, StepContext context) {
        AckTemplate template = new AckTemplate(definition.settings());
        TransformEngine engine = context.extension(TransformEngine.class, template.engine());
        return new ReportFile(report.baseName() + "." + template.extension(), out -> {
            try {
                template.write(report, engine, out);
            } catch (InvalidSetting e) {
                throw new GatewayException(
                        ErrorCode.SYS_003,
                        "Version " + definition.version() + " of the " + definition.fullName() + ": " + e.getMessage()
                                + ". Apply a corrected template.");
            }
        });
    }

    private static String formatName(Settings settings) {
        return settings.text("format", Pain002Format.NAME);
    }
}
