package io.h2h.transform.records;

import io.h2h.api.ErrorCode;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.transform.Verdict;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one file's value dates: in the stated format, or else in every usual one, provided that they agree. */
final class Dates {
    private static final List<DateTimeFormatter> USUAL = Stream.of(
                    "uuuu-M-d",
                    "uuuu/M/d",
                    "uuuu.M.d",
                    "uuuuMMdd",
                    "d.M.uuuu",
                    "d/M/uuuu",
                    "M/d/uuuu",
                    "d-M-uuuu",
                    "M-d-uuuu",
                    "d MMM uuuu",
                    "d MMMM uuuu",
                    "d-MMM-uuuu",
                    "d/MMM/uuuu",
                    "dMMMuuuu",
                    "MMM d[,] uuuu",
                    "MMMM d[,] uuuu")
            .map(pattern -> finish(new DateTimeFormatterBuilder(), pattern))
            .toList();
    private static final Pattern MIDNIGHT = Pattern.compile(
            "(?i)(?:T|,?\\h)(?:0?0:00(?::00(?:\\.0{1,9})?)?(?:Z|[+-]\\d\\d:?\\d\\d)?|12:00(?::00)?\\h?AM)$");
    private static final int MAX_REMEMBERED = 1024;
    private static final int MAX_CHARS = 64;

    private final String stated;
    private final List<DateTimeFormatter> formats;
    /** A file has few distinct dates, and a formatter is slow. */
    private final Map<String, List<LocalDate>> readings = new HashMap<>();

    /** The pattern is empty when the profile states none. */
    Dates(String pattern) {
        stated = pattern;
        formats = pattern.isEmpty() ? USUAL : List.of(statedFormat(pattern));
    }

    /** {@link Payment#NO_DATE} after refusing the payment. */
    LocalDate read(Cell cell, Verdict verdict) {
        String text = cell.text();
        if (cell.kind() == Cell.Kind.DATE) {
            return typed(text, verdict);
        }
        if (readings.size() > MAX_REMEMBERED) {
            readings.clear();
        }
        List<LocalDate> dates =
                text.length() > MAX_CHARS ? List.of() : readings.computeIfAbsent(text, this::readingsOf);
        if (dates.size() == 1) {
            return dates.get(0);
        }
        if (text.isEmpty()) {
            verdict.refuse(ErrorCode.VAL_001, "value_date is empty.");
        } else {
            verdict.refuse(ErrorCode.VAL_009, "value_date " + Problem.quote(text) + " " + complaint(dates));
        }
        return Payment.NO_DATE;
    }

    private static LocalDate typed(String text, Verdict verdict) {
        if (text.indexOf('T') < 0) {
            return LocalDate.parse(text);
        }
        verdict.refuse(
                ErrorCode.VAL_009, "value_date " + Problem.quote(text) + " has a time of day; give the day alone.");
        return Payment.NO_DATE;
    }

    private String complaint(List<LocalDate> dates) {
        if (!dates.isEmpty()) {
            return "could be " + dates.get(0) + " or " + dates.get(1)
                    + "; write it that way, or have the profile's 'dateFormat' say which.";
        }
        return stated.isEmpty()
                ? "is not a date such as 2027-01-31; another form needs the profile's 'dateFormat'."
                : "is not a date in the agreed form " + stated + ".";
    }

    private List<LocalDate> readingsOf(String text) {
        return Stream.of(text, MIDNIGHT.matcher(text).replaceFirst(""))
                .distinct()
                .flatMap(form -> formats.stream().flatMap(format -> parse(form, format).stream()))
                .distinct()
                .toList();
    }

    private static Optional<LocalDate> parse(String text, DateTimeFormatter format) {
        try {
            // A lenient format would read the year 27 as just that.
            return Optional.of(LocalDate.parse(text, format))
                    .filter(date -> date.getYear() >= 1000 && date.getYear() <= 9999);
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** Lenient about leading zeros only. The round trip catches the usual slips: mm, DD and YYYY. */
    private static DateTimeFormatter statedFormat(String pattern) {
        LocalDate sample = LocalDate.of(2031, 11, 23);
        try {
            DateTimeFormatter format = finish(new DateTimeFormatterBuilder().parseLenient(), pattern);
            if (parse(format.format(sample.atStartOfDay(ZoneOffset.UTC)), format)
                            .equals(Optional.of(sample))
                    && !pattern.contains("D")) {
                return format;
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            throw unusable();
        }
        throw unusable();
    }

    private static InvalidSetting unusable() {
        return new InvalidSetting("dateFormat", "must give day (d), month (M) and year (y), such as dd/MM/yyyy");
    }

    private static DateTimeFormatter finish(DateTimeFormatterBuilder builder, String pattern) {
        return builder.parseCaseInsensitive()
                .appendPattern(pattern)
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }
}
