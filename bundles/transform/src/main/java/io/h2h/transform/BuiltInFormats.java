package io.h2h.transform;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.transform.csv.CsvFormat;
import io.h2h.transform.fixed.FixedWidthFormat;
import io.h2h.transform.json.JsonFormat;
import io.h2h.transform.json.JsonRecords;
import io.h2h.transform.pain001.Pain001Format;
import io.h2h.transform.records.RecordSettings;
import io.h2h.transform.records.Table;
import io.h2h.transform.xlsx.XlsxFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The names and the settings of this bundle's own formats. */
final class BuiltInFormats {
    static final String AUTO = "auto";
    static final String UNPACK = "unpack";

    private static final String FORMAT = "format";
    /** NACHA's, which {@code auto} may choose too. */
    private static final String COMPANY_ACCOUNTS = "companyAccounts";

    private static final Set<String> STREAMING =
            Set.of(Pain001Format.NAME, CsvFormat.NAME, JsonFormat.NAME, FixedWidthFormat.NAME);

    private BuiltInFormats() {}

    static String statedIn(Settings settings) {
        String name = settings.text(FORMAT, AUTO).strip();
        String lower = name.toLowerCase(Locale.ROOT);
        if (lower.equals("ndjson")) {
            return JsonFormat.NAME;
        }
        return lower.equals(AUTO) || lower.equals(XlsxFormat.NAME) || isStreaming(lower) ? lower : name;
    }

    /** Such a format hands each payment over as soon as it has read it. */
    static boolean isStreaming(String name) {
        return STREAMING.contains(name);
    }

    static void check(Settings settings) {
        settings.flag(UNPACK, true);
        Settings accounts = settings.section(COMPANY_ACCOUNTS);
        accounts.values().keySet().forEach(accounts::text);
        switch (statedIn(settings)) {
            case AUTO ->
                checkRecords(
                        settings, List.of(Table.KEYS, XlsxFormat.KEYS, JsonRecords.KEYS, List.of(COMPANY_ACCOUNTS)));
            case CsvFormat.NAME -> checkRecords(settings, List.of(Table.KEYS));
            case XlsxFormat.NAME -> checkRecords(settings, List.of(Table.KEYS, XlsxFormat.KEYS));
            case JsonFormat.NAME -> checkRecords(settings, List.of(JsonRecords.KEYS));
            case FixedWidthFormat.NAME -> {
                allowOnly(settings, List.of(FixedWidthFormat.KEYS));
                FixedWidthFormat.check(settings);
            }
            case Pain001Format.NAME -> settings.allowOnly(FORMAT, UNPACK);
            case "mt101" -> {
                settings.allowOnly(FORMAT, UNPACK, "encoding");
                RecordSettings.of(settings);
            }
            case "nacha" -> {
                settings.allowOnly(FORMAT, UNPACK, "encoding", "debitAccount", COMPANY_ACCOUNTS);
                RecordSettings.of(settings);
            }
            case "" -> throw new InvalidSetting(FORMAT, "must be auto or the name of a format");
            default -> {
                // Another bundle's format, which may be installed later and has settings of its own.
            }
        }
    }

    private static void checkRecords(Settings settings, List<List<String>> ownKeys) {
        allowOnly(settings, ownKeys);
        RecordSettings.of(settings);
        Table.check(settings);
        JsonRecords.check(settings);
        settings.text(XlsxFormat.SHEET, "");
    }

    private static void allowOnly(Settings settings, List<List<String>> ownKeys) {
        settings.allowOnly(Stream.concat(Stream.of(List.of(FORMAT, UNPACK), RecordSettings.KEYS), ownKeys.stream())
                .flatMap(List::stream)
                .toArray(String[]::new));
    }
}
