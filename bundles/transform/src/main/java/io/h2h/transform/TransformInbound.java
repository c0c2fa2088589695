package io.h2h.transform;

import io.h2h.api.ErrorCode;
import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.format.PaymentSource;
import io.h2h.api.step.StepContext;
import io.h2h.transform.csv.CsvFormat;
import io.h2h.transform.pain001.Pain001Format;
import io.h2h.transform.records.RecordSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Component;

/** Turns a file's stream into a source of payments, by the format that the profile names or the file shows. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = {Extension.STEP_CODE + "=TRANSFORM_INBOUND", Extension.ENDPOINT + "=transform:apply"})
public final class TransformInbound implements Processor, SettingsCheck {
    private static final String FORMAT = "format";
    private static final String AUTO = "auto";

    @Override
    public void process(Exchange exchange) {
        if (!(exchange.getIn().getBody() instanceof InputStream content)) {
            throw new IllegalStateException("This step reads a file: put it in intake, before the payment steps");
        }
        StepContext context = StepContext.of(exchange);
        PaymentSource source = sink -> read(content, sink, context);
        exchange.getIn().setBody(source);
    }

    @Override
    public void check(Settings settings) {
        switch (formatName(settings)) {
            case AUTO, CsvFormat.NAME -> {
                settings.allowOnly(Stream.concat(Stream.of(FORMAT), RecordSettings.KEYS.stream())
                        .toArray(String[]::new));
                RecordSettings.of(settings);
            }
            case Pain001Format.NAME -> settings.allowOnly(FORMAT);
            case "" -> throw new InvalidSetting(FORMAT, "must be auto or the name of a format");
            default -> {
                // A vendor's format, which may be installed later and has settings of its own.
            }
        }
    }

    private static void read(InputStream content, PaymentSink sink, StepContext context) throws IOException {
        PushbackInputStream whole = new PushbackInputStream(content, PaymentFormat.HEAD_BYTES);
        byte[] head = whole.readNBytes(PaymentFormat.HEAD_BYTES);
        if (head.length == 0) {
            throw new GatewayException(ErrorCode.FILE_004, "The file is empty.");
        }
        whole.unread(head);
        String stated = formatName(context.settings());
        String name = stated.equals(AUTO) ? FormatChoice.choose(context, head) : stated;
        context.extension(PaymentFormat.class, name).read(whole, sink, context);
    }

    private static String formatName(Settings settings) {
        String name = settings.text(FORMAT, AUTO).strip();
        String lower = name.toLowerCase(Locale.ROOT);
        return Stream.of(AUTO, CsvFormat.NAME, Pain001Format.NAME).anyMatch(lower::equals) ? lower : name;
    }
}
