package io.h2h.transform.csv;

import com.google.common.base.CharMatcher;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The heading by which each column is known: its own name, unless the profile gives another. */
final class Headings {
    private static final CharMatcher IGNORED = CharMatcher.whitespace().or(CharMatcher.anyOf("_-."));

    private final Map<Column, String> written = new EnumMap<>(Column.class);
    private final Map<String, Column> columns = new HashMap<>();
    private final Set<Column> required =
            EnumSet.of(Column.CREDIT_ACCOUNT, Column.AMOUNT, Column.CURRENCY, Column.VALUE_DATE);

    /** An empty heading in the mapping says that the files have no such column. */
    Headings(Settings mapping, boolean hasDefaultDebitAccount) {
        mapping.allowOnly(Arrays.stream(Column.values()).map(Column::label).toArray(String[]::new));
        if (!hasDefaultDebitAccount) {
            required.add(Column.DEBIT_ACCOUNT);
        }
        for (Column column : Column.values()) {
            if (mapping.has(column.label())) {
                map(column, mapping.text(column.label()));
            }
        }
        for (Column column : Column.values()) {
            if (!mapping.has(column.label())) {
                written.put(column, column.label());
                columns.putIfAbsent(key(column.label()), column);
            }
        }
    }

    @Nullable
    Column columnOf(String heading) {
        return columns.get(key(heading));
    }

    /** Empty for a column that the files are said not to have. */
    String of(Column column) {
        return written.getOrDefault(column, "");
    }

    boolean isRequired(Column column) {
        return required.contains(column);
    }

    private void map(Column column, String heading) {
        if (key(heading).isEmpty()) {
            if (isRequired(column)) {
                throw new InvalidSetting(column.label(), "needs a heading, since no payment can do without it");
            }
            return;
        }
        Column other = columns.put(key(heading), column);
        if (other != null) {
            throw new InvalidSetting(column.label(), "has the same heading as " + other.label());
        }
        written.put(column, heading);
        required.add(column);
    }

    private static String key(String heading) {
        return IGNORED.removeFrom(Normalizer.normalize(heading, Normalizer.Form.NFC))
                .toLowerCase(Locale.ROOT);
    }
}
