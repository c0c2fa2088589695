package io.h2h.transform.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.transform.Limits;
import io.h2h.transform.records.Cell;
import io.h2h.transform.records.Field;
import io.h2h.transform.records.RecordSettings;
import io.h2h.transform.records.TotalsRow;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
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
    private final boolean multiByte;
    private final List<Span> codes;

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
        multiByte = records.encoding().equals(UTF_8);
        codes = List.copyOf(
                Maps.filterKeys(spans, field -> !FREE_TEXT.contains(field)).values());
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
        if (multiByte
                && !CharMatcher.ascii().matchesAllOf(line)
                && (line.getBytes(UTF_8).length == lineLength || codesMayHaveMoved(line))) {
            return sizes + "; pad fields by characters, not by bytes, and keep the spaces at its end.";
        }
        return length < endOfAmount ? sizes + "; it ends before its amount does." : "";
    }

    /**
     * Padding by bytes pulls to the left all that follows a letter outside ASCII. A code that starts on its first position,
     * after a space, shows that this has not happened up to there.
     */
    private boolean codesMayHaveMoved(String line) {
        int[] chars = line.codePoints().toArray();
        int inPlaceUpTo = codes.stream()
                .mapToInt(span -> span.first() - 1)
                .filter(start -> start > 0 && start < chars.length && chars[start - 1] == ' ' && chars[start] != ' ')
                .max()
                .orElse(0);
        int lastStart = codes.stream().mapToInt(span -> span.first() - 1).max().orElseThrow();
        return Arrays.stream(chars, inPlaceUpTo, Math.min(lastStart, chars.length))
                .anyMatch(c -> c > Ascii.MAX);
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
