package io.h2h.calendar;

import com.google.common.base.Enums;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The days on which payments are made. The bank's own dates beat weekends and calendars. */
final class BankingDays {
    static final String WEEKEND = "weekend";
    static final String HOLIDAYS = "holidays";
    static final String CLOSED_ON = "closedOn";
    static final String OPEN_ON = "openOn";

    private final Holidays holidays;
    private final Set<DayOfWeek> weekend;
    private final List<String> calendars;
    private final Set<LocalDate> closed;
    private final Set<LocalDate> open;

    BankingDays(Settings settings, Holidays holidays) {
        this.holidays = holidays;
        weekend = settings.has(WEEKEND) ? weekendOf(settings) : Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);
        calendars = settings.list(HOLIDAYS);
        closed = dates(settings, CLOSED_ON);
        open = dates(settings, OPEN_ON);
        for (LocalDate date : open) {
            if (closed.contains(date)) {
                throw new InvalidSetting(OPEN_ON, "has " + date + ", which is in " + CLOSED_ON + " too");
            }
        }
    }

    LocalDate firstFrom(LocalDate date) {
        LocalDate day = date;
        while (!includes(day)) {
            day = day.plusDays(1);
        }
        return day;
    }

    private boolean includes(LocalDate date) {
        return open.contains(date)
                || !(closed.contains(date)
                        || weekend.contains(date.getDayOfWeek())
                        || calendars.stream().anyMatch(name -> holidays.isHoliday(name, date)));
    }

    private static Set<DayOfWeek> weekendOf(Settings settings) {
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        for (String name : settings.list(WEEKEND)) {
            days.add(Enums.getIfPresent(DayOfWeek.class, name.toUpperCase(Locale.ROOT))
                    .toJavaUtil()
                    .orElseThrow(() -> new InvalidSetting(
                            WEEKEND, "must list days such as saturday, not " + Problem.quote(name))));
        }
        if (days.size() == DayOfWeek.values().length) {
            throw new InvalidSetting(WEEKEND, "leaves no banking day");
        }
        return days;
    }

    private static Set<LocalDate> dates(Settings settings, String key) {
        Set<LocalDate> dates = new HashSet<>();
        for (String text : settings.list(key)) {
            try {
                dates.add(LocalDate.parse(text));
            } catch (DateTimeException e) {
                throw new InvalidSetting(key, "must list dates such as 2027-12-24, not " + Problem.quote(text));
            }
        }
        return dates;
    }
}
