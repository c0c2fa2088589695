package io.h2h.transform.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Sets;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.transform.Limits;
import io.h2h.transform.records.Cell;
import io.h2h.transform.records.Field;
import io.h2h.transform.records.RecordSettings;
import io.h2h.transform.records.TotalsRow;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a profile says that the fields of a partner's lines are. */
final class Layout {
    private static final Set<Field> FREE_TEXT = Set.of(
            Field.BENEFICIARY_NAME,
            Field.BENEFICIARY_ADDRESS,
            Field.DEBTOR_NAME,
            Field.DEBTOR_ADDRESS,
            Field.NARRATIVE);

    final String recordType;
    final @Nullable TotalsRow<Span> header;
    final @Nullable TotalsRow<Span> trailer;
    private final Map<Field, Span> spans = new EnumMap<>(Field.class);
    private final int lineLength;
    private final int endOfAmount;
    private final int endOfCodes;

    Layout(Settings settings, RecordSettings records) {
        Settings layout = settings.section("layout");
        layout.allowOnly(Field.labels());
        for (Field field : Field.values()) {
            if (layout.has(field.label())) {
                place(field, Span.parse(field.label(), layout.text(field.label())));
            } else if (records.headings().isRequired(field)) {
                throw new InvalidSetting("layout", "must give the positions of " + field.label());
            }
        }
        if (!settings.has("impliedDecimals") && !settings.has("decimalSeparator")) {
            throw new InvalidSetting(
                    "impliedDecimals", "or 'decimalSeparator' must say whether 1050 is 10.50 or 1050.00");
        }
        recordType = settings.text("recordType", "");
        header = TotalsRow.of(settings, "header", Span::parse).orElse(null);
        trailer = TotalsRow.of(settings, "trailer", Span::parse).orElse(null);
        int end = endOf(spans.keySet());
        lineLength = (int) settings.number("lineLength", end, end, Limits.MAX_ROW_CHARS);
        endOfAmount = endOf(Set.of(Field.AMOUNT));
        endOfCodes = endOf(Sets.difference(spans.keySet(), FREE_TEXT));
    }

    Cell cell(Field field, String line, int length) {
        Span span = spans.get(field);
        return span == null ? Cell.ABSENT : span.of(line, length);
    }

    /** Why the line's fields may have moved; empty if there is no sign of that. Editors drop and add trailing spaces. */
    String misfit(String line, int length) {
        if (line.indexOf('\t') >= 0) {
            return "the line holds a tab, so its positions are unclear.";
        }
        if (length == lineLength) {
            return "";
        }
        String sizes = "the line has " + length + " characters and the layout " + lineLength;
        if (length > lineLength) {
            return new Span(lineLength + 1, length).of(line, length).isEmpty() && !mayHaveGrown(line)
                    ? ""
                    : sizes + "; a field is too long, or the profile's 'lineLength' or 'encoding' is wrong.";
        }
        if (!CharMatcher.ascii().matchesAllOf(line)
                && (length < endOfCodes || line.getBytes(UTF_8).length == lineLength)) {
            return sizes + "; pad fields by characters, not by bytes.";
        }
        return length < endOfAmount ? sizes + "; it ends before its amount does." : "";
    }

    /** A letter with a separate accent, or one read in the wrong encoding, pushes the rest into the padding. */
    private static boolean mayHaveGrown(String line) {
        return !CharMatcher.ascii().matchesAllOf(line);
    }

    private int endOf(Set<Field> fields) {
        return spans.entrySet().stream()
                .filter(span -> fields.contains(span.getKey()))
                .mapToInt(span -> span.getValue().last())
                .max()
                .orElseThrow();
    }

    private void place(Field field, Span span) {
        spans.forEach((other, taken) -> {
            // One text may serve as both reference and narrative.
            if (span.overlaps(taken) && !(span.equals(taken) && FREE_TEXT.contains(field))) {
                throw new InvalidSetting(field.label(), "overlaps " + other.label());
            }
        });
        spans.put(field, span);
    }
}
