package io.h2h.flows.plan;

import com.google.common.base.Splitter;
import io.h2h.api.InvalidSetting;
import java.util.List;

/** A data format, by its name in the DSL. The other components concern CSV alone. */
public record Format(
        String name, char delimiter, List<String> header, boolean useMaps, boolean captureHeader, boolean skipHeader) {
    public static Format of(Place step) {
        List<String> names = Place.words("csv json jacksonXml zipFile").stream()
                .filter(step::has)
                .toList();
        if (names.size() != 1) {
            throw new InvalidSetting(step.path(), "needs one of csv, json, jacksonXml and zipFile");
        }
        Place options = step.section(names.get(0));
        options.allowOnly(step.has("csv") ? "delimiter header useMaps captureHeaderRecord skipHeaderRecord" : "");
        String delimiter = options.text("delimiter", ",");
        if (!delimiter.matches("[^\"\\r\\n]") || delimiter.length() > 1) {
            throw options.invalid("delimiter", "must be one character");
        }
        return new Format(
                names.get(0),
                delimiter.charAt(0),
                options.read(settings -> settings.list("header")).stream()
                        .flatMap(Splitter.on(',').trimResults()::splitToStream)
                        .toList(),
                options.flag("useMaps", false),
                options.flag("captureHeaderRecord", false),
                options.flag("skipHeaderRecord", false));
    }
}
