package io.h2h.transform.fixed;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.StepContext;
import io.h2h.transform.PieceLimit;
import io.h2h.transform.records.RecordSettings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** One payment in each line, with its fields where the profile's layout says. */
@Component(property = Extension.NAME + "=" + FixedWidthFormat.NAME)
public final class FixedWidthFormat implements PaymentFormat {
    public static final String NAME = "fixed";
    public static final List<String> KEYS = List.of("layout", "lineLength", "recordType", "header", "trailer");

    static final String MESSAGE_NAME = "FIXED";

    public static void check(Settings settings) {
        new Layout(settings, RecordSettings.of(settings));
    }

    /** Nothing in such a file tells its layout, so a profile must name the format. */
    @Override
    public boolean recognises(String fileName, byte[] head) {
        return false;
    }

    @Override
    public void read(InputStream content, PaymentSink sink, StepContext context) throws IOException {
        sink.identify(MESSAGE_NAME, "");
        RecordSettings settings = RecordSettings.of(context.settings());
        Lines lines = new Lines(new Layout(context.settings(), settings), settings, sink);
        PieceLimit input = new PieceLimit(content, "A line");
        BufferedReader text = settings.decode(input);
        int line = 1;
        try {
            for (String next = text.readLine(); next != null; next = text.readLine()) {
                input.pieceEnded();
                lines.read(next, line++);
            }
        } catch (CharacterCodingException e) {
            input.rethrowSourceFailure();
            throw settings.wrongEncoding(line);
        }
        lines.end();
    }
}
