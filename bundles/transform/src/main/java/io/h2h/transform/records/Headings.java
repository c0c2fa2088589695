package io.h2h.transform.records;

import com.google.common.base.CharMatcher;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import java.text.Normalizer;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The heading by which each column is known: its own name, unless the profile gives another. */
public final class Headings {
    private static final int MIN_KNOWN_HEADINGS = 3;
    private static final Set<String> CURRENCY_HEADINGS =
            Set.of("ccy", "cur", "curr", "currencycode", "währung", "devise");
    private static final CharMatcher IGNORED = CharMatcher.whitespace().or(CharMatcher.anyOf("_-./"));

    private final Map<Field, String> written = new EnumMap<>(Field.class);
    private final Map<String, Field> columns = new HashMap<>();
    private final Set<Field> required =
            EnumSet.of(Field.DEBIT_ACCOUNT, Field.CREDIT_ACCOUNT, Field.AMOUNT, Field.CURRENCY, Field.VALUE_DATE);

    /** An empty heading in the mapping says that the files have no such column. */
    Headings(Settings mapping, Set<Field> defaulted) {
        mapping.allowOnly(Field.labels());
        required.removeAll(defaulted);
        for (Field column : Field.values()) {
            if (mapping.has(column.label())) {
                map(column, mapping.text(column.label()));
            }
        }
        for (Field column : Field.values()) {
            if (!mapping.has(column.label())) {
                written.put(column, column.label());
                columns.putIfAbsent(key(column.label()), column);
            }
        }
        if (!isRequired(Field.CURRENCY) && !mapping.has(Field.CURRENCY.label())) {
            // Left unread, such a column would lose to the profile's currency.
            CURRENCY_HEADINGS.forEach(heading -> columns.putIfAbsent(heading, Field.CURRENCY));
        }
        if (!mapping.has(Field.DEBIT_CREDIT.label())) {
            Direction.USUAL_HEADINGS.forEach(heading -> columns.putIfAbsent(heading, Field.DEBIT_CREDIT));
        }
    }

    public boolean isHeader(List<Cell> row) {
        return row.stream().filter(cell -> columnOf(cell.text()) != null).count() >= MIN_KNOWN_HEADINGS;
    }

    /** What a header row should have shown, for a message. */
    public String examples() {
        return Problem.quote(of(Field.CREDIT_ACCOUNT)) + " and " + Problem.quote(of(Field.AMOUNT));
    }

    /** An unread column, such as "Type", that could call an entry a debit. */
    boolean mayTellDirection(String heading) {
        return !of(Field.DEBIT_CREDIT).isEmpty()
                && !isRequired(Field.DEBIT_CREDIT)
                && Direction.mayBeToldBy(key(heading));
    }

    @Nullable
    Field columnOf(String heading) {
        return columns.get(key(heading));
    }

    /** Empty for a column that the files are said not to have. */
    String of(Field column) {
        return written.getOrDefault(column, "");
    }

    public boolean isRequired(Field column) {
        return required.contains(column);
    }

    private void map(Field column, String heading) {
        if (key(heading).isEmpty()) {
            if (isRequired(column)) {
                throw new InvalidSetting(column.label(), "needs a heading, since no payment can do without it");
            }
            return;
        }
        Field other = columns.put(key(heading), column);
        if (other != null) {
            throw new InvalidSetting(column.label(), "has the same heading as " + other.label());
        }
        written.put(column, heading);
        required.add(column);
    }

    public static String key(String heading) {
        return IGNORED.removeFrom(Normalizer.normalize(heading, Normalizer.Form.NFC))
                .toLowerCase(Locale.ROOT);
    }
}
