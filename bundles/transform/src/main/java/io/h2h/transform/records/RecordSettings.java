package io.h2h.transform.records;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a profile says about a partner's records. An instance serves one file. */
public final class RecordSettings {
    public static final List<String> KEYS = List.of(
            "encoding",
            "dateFormat",
            "decimalSeparator",
            "impliedDecimals",
            "columns",
            "debitAccount",
            "currency",
            "creditMarkers");

    final Dates dates;
    final Amounts amounts;
    final Direction direction;
    /** Empty when there is no default. */
    final String debitAccount;
    /** Empty when there is no default. */
    final String currency;

    final boolean numericAccounts;
    private final Charset encoding;
    private final Headings headings;

    /** Throws {@link InvalidSetting} for the first setting that cannot be used. Other keys are not looked at. */
    public static RecordSettings of(Settings settings) {
        return new RecordSettings(settings);
    }

    private RecordSettings(Settings settings) {
        encoding = charset(settings.text("encoding", "UTF-8"));
        dates = new Dates(settings.text("dateFormat", ""));
        amounts = new Amounts(settings.text("decimalSeparator", ""), impliedDecimals(settings));
        direction = new Direction(settings.list("creditMarkers"));
        numericAccounts = settings.flag("numericAccounts", false);
        debitAccount = settings.text("debitAccount", "").strip();
        currency = settings.text("currency", "").strip().toUpperCase(Locale.ROOT);
        Set<Field> defaulted = EnumSet.noneOf(Field.class);
        if (!debitAccount.isEmpty()) {
            defaulted.add(Field.DEBIT_ACCOUNT);
        }
        if (settings.has("currency")) {
            if (!currency.matches("[A-Z]{3}")) {
                throw new InvalidSetting("currency", "must be a code such as EUR");
            }
            defaulted.add(Field.CURRENCY);
        }
        headings = new Headings(settings.section("columns"), defaulted);
    }

    public Charset encoding() {
        return encoding;
    }

    /** The file's text without a byte order mark. */
    public BufferedReader decode(InputStream content) throws IOException {
        BufferedReader text = new BufferedReader(new InputStreamReader(content, encoding.newDecoder()));
        try {
            text.mark(1);
            if (text.read() != '\uFEFF') {
                text.reset();
            }
        } catch (CharacterCodingException e) {
            throw wrongEncoding(1);
        }
        return text;
    }

    public Headings headings() {
        return headings;
    }

    public GatewayException wrongEncoding(int line) {
        return new GatewayException(
                ErrorCode.FILE_001,
                "At or after line " + line + ", the file is not " + encoding
                        + " text. Save it that way, or have the profile's 'encoding' name the one that it has.");
    }

    private static int impliedDecimals(Settings settings) {
        if (!settings.has("impliedDecimals")) {
            return -1;
        }
        if (settings.has("decimalSeparator")) {
            throw new InvalidSetting("impliedDecimals", "cannot be used together with 'decimalSeparator'");
        }
        return (int) settings.number("impliedDecimals", 0, 0, 8);
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new InvalidSetting("encoding", "must name a character set, such as UTF-8, windows-1252 or UTF-16");
        }
    }
}
