package io.h2h.transform.spec;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.api.format.PaymentSink;
import io.h2h.api.step.StepContext;
import io.h2h.host.config.Definition;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.transform.csv.NamedRows;
import io.h2h.transform.json.JsonRecords;
import io.h2h.transform.records.RecordSettings;
import io.h2h.transform.xml.XmlRecords;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code TRANSFORM_INBOUND} with a {@code spec}: cuts the file into records, which the transform makes payments of. */
public final class SpecReader {
    public static final String SPEC = "spec";

    private static final String RECORD = "record";

    private SpecReader() {}

    public static void check(Settings settings) {
        settings.text(SPEC);
        List<String> own = switch (format(settings)) {
            case "xml" -> List.of(RECORD);
            case "csv" -> NamedRows.KEYS;
            default -> List.of("envelope", NamedRows.TITLE_ROWS);
        };
        settings.allowOnly(Stream.of(List.of(SPEC, "format", "unpack"), own, RecordSettings.KEYS)
                .flatMap(List::stream)
                .toArray(String[]::new));
        RecordSettings.of(settings);
        JsonRecords.check(settings);
        NamedRows.check(settings);
        if (own.contains(RECORD) && !settings.text(RECORD).matches("[\\p{L}_][\\p{L}\\p{N}_.-]*")) {
            throw new InvalidSetting(RECORD, "must be the name of an element, without prefix or path");
        }
    }

    public static void read(InputStream content, PaymentSink sink, StepContext context, IntegrationProfile profile)
            throws IOException {
        Settings settings = context.settings();
        String format = format(settings);
        Definition transform = profile.definition(Definition.Kind.TRANSFORM, settings.text(SPEC));
        SpecRun run = new SpecRun(transform, format.toUpperCase(Locale.ROOT), sink, context);
        switch (format) {
            case "xml" -> XmlRecords.read(content, settings.text(RECORD), run, context);
            case "csv" -> NamedRows.read(content, settings, run);
            default -> JsonRecords.read(content, run.sink(), context, new Objects(run, NamedRows.titleRows(settings)));
        }
        run.end();
    }

    private static String format(Settings settings) {
        String format = settings.choice("format", "", "json", "ndjson", "csv", "xml");
        return format.equals("ndjson") ? "json" : format;
    }

    /** The header is the object around the list, with the fields of any title objects. */
    private static final class Objects implements JsonRecords.Handler {
        private final Records records;
        private final Map<String, @Nullable Object> header = new LinkedHashMap<>();
        private int titlesLeft;

        Objects(Records records, int titles) {
            this.records = records;
            this.titlesLeft = titles;
        }

        @Override
        public void record(Map<String, @Nullable Object> fields, int line) {
            if (titlesLeft > 0) {
                titlesLeft--;
                surroundings(fields, line);
            } else {
                records.record(fields, line);
            }
        }

        @Override
        public void surroundings(Map<String, @Nullable Object> fields, int line) {
            header.putAll(fields);
            records.header(new LinkedHashMap<>(header));
        }
    }
}
