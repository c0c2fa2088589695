package io.h2h.transform;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.format.PaymentSource;
import io.h2h.api.step.StepContext;
import io.h2h.host.step.FileScope;
import io.h2h.transform.archive.Unpacking;
import io.h2h.transform.spec.SpecReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Component;

/** Turns a file's stream into a source of payments, by the format that the profile names or the file shows. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = {Extension.STEP_CODE + "=TRANSFORM_INBOUND", Extension.ENDPOINT + "=transform:apply"})
public final class TransformInbound implements Processor, SettingsCheck {
    private static final long SPARE_BYTES = 16L << 20;

    @Override
    public void process(Exchange exchange) {
        if (!(exchange.getIn().getBody() instanceof InputStream bytes)) {
            throw new IllegalStateException("This step reads a file: put it in intake, before the payment steps");
        }
        StepContext context = StepContext.of(exchange);
        Optional<FileScope> scope = Optional.ofNullable(exchange.getProperty(FileScope.PROPERTY, FileScope.class));
        PaymentSource source = sink -> {
            Content file = new Content(context.fileName(), bytes);
            Unpacking.Reader reader = context.settings().has(SpecReader.SPEC)
                    ? content -> readBySpec(content, sink, context, FileScope.of(exchange))
                    : content -> readContent(content, sink, context);
            if (context.settings().flag(BuiltInFormats.UNPACK, true)) {
                Unpacking.read(file, reader).ifPresent(key -> scope.ifPresent(host -> host.unpacked(key)));
            } else {
                reader.read(file);
            }
        };
        exchange.getIn().setBody(source);
    }

    @Override
    public void check(Settings settings) {
        if (settings.has(SpecReader.SPEC)) {
            settings.flag(BuiltInFormats.UNPACK, true);
            SpecReader.check(settings);
        } else {
            BuiltInFormats.check(settings);
        }
    }

    private static void readBySpec(Content content, PaymentSink sink, StepContext context, FileScope scope)
            throws IOException {
        PaddingLimit limit = new PaddingLimit(sink, SPARE_BYTES);
        SpecReader.read(limit.watch(content.stream()), limit, context, scope.profile());
    }

    private static void readContent(Content content, PaymentSink sink, StepContext context) throws IOException {
        String stated = BuiltInFormats.statedIn(context.settings());
        String name = stated.equals(BuiltInFormats.AUTO)
                ? FormatChoice.choose(context, content.name(), content.head())
                : stated;
        PaymentFormat format = context.extension(PaymentFormat.class, name);
        if (BuiltInFormats.isStreaming(name)) {
            PaddingLimit limit = new PaddingLimit(sink, SPARE_BYTES);
            format.read(limit.watch(content.stream()), limit, context);
        } else {
            format.read(content.stream(), sink, context);
        }
    }
}
