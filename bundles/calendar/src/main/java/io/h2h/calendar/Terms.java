package io.h2h.calendar;

import io.h2h.api.ErrorCode;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Currency;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** When payments in one currency must arrive, and what becomes of those that do not. */
final class Terms {
    static final String CURRENCIES = "currencies";

    private static final String TIME = "time";
    private static final String TIME_ZONE = "timeZone";
    private static final String LATE = "late";
    private static final String NON_BANKING_DAY = "nonBankingDay";
    private static final String APPLIES_TO = "appliesTo";
    private static final String ROLL = "roll";
    private static final String REJECT = "reject";
    private static final DateTimeFormatter CLOCK_TIME =
            DateTimeFormatter.ofPattern("H:mm", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);

    /** The date on which a payment is made, or why it is not. */
    record Ruling(LocalDate date, @Nullable Problem refusal) {}

    private final BankingDays days;
    private final ZoneId zone;
    private final @Nullable LocalTime time;
    private final boolean rejectsLate;
    private final boolean rejectsNonBankingDays;
    private final boolean exemptsOwnBank;

    private Terms(Settings settings, ZoneId bankZone, Holidays holidays) {
        days = new BankingDays(settings, holidays);
        zone = settings.has(TIME_ZONE) ? zoneOf(settings.text(TIME_ZONE)) : bankZone;
        time = settings.has(TIME) ? timeOf(settings.text(TIME)) : null;
        rejectsLate = settings.choice(LATE, ROLL, ROLL, REJECT).equals(REJECT);
        rejectsNonBankingDays =
                settings.choice(NON_BANKING_DAY, ROLL, ROLL, REJECT).equals(REJECT);
        exemptsOwnBank =
                !settings.choice(APPLIES_TO, "all", "all", "otherBanks").equals("all");
    }

    /** The step's settings, with those of the currency in their place. */
    static Terms of(Settings step, String currency, ZoneId bankZone, Holidays holidays) {
        Map<String, Object> merged = new HashMap<>(step.values());
        merged.putAll(step.section(CURRENCIES).section(currency).values());
        return new Terms(new Settings(merged), bankZone, holidays);
    }

    static void check(Settings step, Holidays holidays) {
        checkNames(step, CURRENCIES);
        of(step, "", ZoneOffset.UTC, holidays);
        Settings currencies = step.section(CURRENCIES);
        for (String code : currencies.values().keySet()) {
            if (Currency.getAvailableCurrencies().stream()
                    .noneMatch(known -> known.getCurrencyCode().equals(code))) {
                throw new InvalidSetting(
                        CURRENCIES, "must name ISO 4217 codes such as USD, not " + Problem.quote(code));
            }
            checkNames(currencies.section(code));
            of(step, code, ZoneOffset.UTC, holidays);
        }
    }

    boolean exemptsOwnBank() {
        return exemptsOwnBank;
    }

    Ruling ruleOn(LocalDate asked, Instant receivedAt) {
        LocalDate bankingDay = days.firstFrom(asked);
        if (rejectsNonBankingDays && !bankingDay.equals(asked)) {
            return new Ruling(
                    asked,
                    new Problem(
                            ErrorCode.VAL_022,
                            "value date " + asked + " is not a banking day; the next is " + bankingDay + "."));
        }
        LocalDate today = LocalDate.ofInstant(receivedAt, zone);
        boolean closedForToday = time != null
                && !receivedAt.isBefore(ZonedDateTime.of(today, time, zone).toInstant());
        LocalDate earliest = days.firstFrom(closedForToday ? today.plusDays(1) : today);
        if (!bankingDay.isBefore(earliest)) {
            return new Ruling(bankingDay, null);
        }
        if (!rejectsLate) {
            return new Ruling(earliest, null);
        }
        return new Ruling(
                asked,
                new Problem(
                        ErrorCode.VAL_021,
                        "it came after the cut-off for " + bankingDay + " (" + Objects.toString(time, "midnight") + ", "
                                + zone + "); the earliest value date is " + earliest + "."));
    }

    private static void checkNames(Settings settings, String... further) {
        settings.allowOnly(Stream.concat(
                        Stream.of(
                                TIME,
                                TIME_ZONE,
                                BankingDays.WEEKEND,
                                BankingDays.HOLIDAYS,
                                BankingDays.CLOSED_ON,
                                BankingDays.OPEN_ON,
                                LATE,
                                NON_BANKING_DAY,
                                APPLIES_TO),
                        Stream.of(further))
                .toArray(String[]::new));
        settings.list(BankingDays.HOLIDAYS).forEach(name -> Holidays.requireKnown(BankingDays.HOLIDAYS, name));
    }

    private static ZoneId zoneOf(String text) {
        try {
            return ZoneId.of(text);
        } catch (DateTimeException e) {
            throw new InvalidSetting(TIME_ZONE, "must be a zone such as Europe/Berlin, not " + Problem.quote(text));
        }
    }

    private static LocalTime timeOf(String text) {
        try {
            return LocalTime.parse(text, CLOCK_TIME);
        } catch (DateTimeException e) {
            throw new InvalidSetting(TIME, "must be from 00:00 to 23:59, not " + Problem.quote(text));
        }
    }
}
