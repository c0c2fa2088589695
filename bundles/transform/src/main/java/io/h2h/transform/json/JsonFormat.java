package io.h2h.transform.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import io.h2h.api.Extension;
import io.h2h.api.format.PaymentFormat;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.StepContext;
import io.h2h.transform.records.NamedRecords;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** JSON and NDJSON with one object for each payment. */
@Component(property = Extension.NAME + "=" + JsonFormat.NAME)
public final class JsonFormat implements PaymentFormat {
    public static final String NAME = "json";

    private static final Pattern START = Pattern.compile("\uFEFF?\\s*+(?:\\[\\s*+)?\\{\\s*+\"");

    @Override
    public boolean recognises(String fileName, byte[] head) {
        return Stream.of(".json", ".ndjson", ".jsonl").anyMatch(fileName::endsWith)
                || START.matcher(new String(head, UTF_8)).lookingAt();
    }

    @Override
    public void read(InputStream content, PaymentSink sink, StepContext context) throws IOException {
        NamedRecords records = new NamedRecords(sink, context);
        Envelope envelope = new Envelope(context.settings());
        JsonRecords.read(content, sink, context, new JsonRecords.Handler() {
            @Override
            public void record(Map<String, @Nullable Object> fields, int line) {
                records.requireFamiliarStart(fields, line);
                records.read(fields, line);
            }

            @Override
            public void surroundings(Map<String, @Nullable Object> fields, int line) {
                records.share(Maps.filterKeys(fields, name -> !envelope.declares(name)), envelope::localName, line);
            }
        });
        records.end();
    }
}
