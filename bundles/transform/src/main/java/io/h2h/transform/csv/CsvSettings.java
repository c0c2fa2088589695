package io.h2h.transform.csv;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.nio.charset.Charset;
import java.util.List;

/** What a profile says about a partner's CSV files. */
public final class CsvSettings {
    public static final List<String> KEYS =
            List.of("encoding", "dateFormat", "decimalSeparator", "columns", "debitAccount");

    final Charset encoding;
    final Dates dates;
    final Amounts amounts;
    final Headings headings;
    /** Empty when there is no default. */
    final String debitAccount;

    /** Throws {@link InvalidSetting} for the first setting that cannot be used. */
    public static CsvSettings of(Settings settings) {
        return new CsvSettings(settings);
    }

    private CsvSettings(Settings settings) {
        encoding = charset(settings.text("encoding", "UTF-8"));
        dates = new Dates(settings.text("dateFormat", ""));
        amounts = new Amounts(settings.text("decimalSeparator", ""));
        debitAccount = settings.text("debitAccount", "").strip();
        headings = new Headings(settings.section("columns"), !debitAccount.isEmpty());
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new InvalidSetting("encoding", "must name a character set, such as UTF-8, windows-1252 or UTF-16");
        }
    }
}
