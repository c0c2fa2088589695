package io.h2h.calendar;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.util.concurrent.Futures;
import de.focus_shift.jollyday.core.CalendarHierarchy;
import de.focus_shift.jollyday.core.Holiday;
import de.focus_shift.jollyday.core.HolidayManager;
import de.focus_shift.jollyday.core.HolidayType;
import de.focus_shift.jollyday.core.ManagerParameters;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Problem;
import java.time.LocalDate;
import java.time.Year;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Jollyday's calendars, by names such as {@code TARGET}, {@code GB} or {@code DE-BY}. It is loaded at first use. */
final class Holidays {
    private static final int MAX_CACHED_YEARS = 1_000;

    private record CalendarYear(String name, int year) {}

    private final LoadingCache<CalendarYear, Set<LocalDate>> years = CacheBuilder.newBuilder()
            .maximumSize(MAX_CACHED_YEARS)
            .build(CacheLoader.from(key -> onOwnThread(() -> datesOf(key))));

    boolean isHoliday(String name, LocalDate date) {
        return years.getUnchecked(new CalendarYear(name, date.getYear())).contains(date);
    }

    /** Jollyday itself passes over a region that it does not know, which would lose its holidays silently. */
    static void requireKnown(String key, String name) {
        List<String> path = pathOf(name);
        if (!path.get(0).matches("\\w+")
                || Holidays.class.getResource("/holidays/Holidays_" + path.get(0) + ".xml") == null) {
            throw new InvalidSetting(
                    key,
                    "has no calendar " + Problem.quote(name)
                            + "; use TARGET, a country such as GB, or a region such as DE-BY");
        }
        CalendarHierarchy place = onOwnThread(() -> managerOf(path).getCalendarHierarchy());
        for (String region : path.subList(1, path.size())) {
            Map<String, CalendarHierarchy> regions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            regions.putAll(place.getChildren());
            place = regions.get(region);
            if (place == null) {
                throw new InvalidSetting(
                        key, "has no region " + Problem.quote(name) + "; there are " + regions.keySet());
            }
        }
    }

    private static Set<LocalDate> datesOf(CalendarYear key) {
        List<String> path = pathOf(key.name());
        String[] regions = path.subList(1, path.size()).toArray(String[]::new);
        Set<LocalDate> dates = new HashSet<>();
        // A holiday that falls on a weekend can be observed in the year before or after.
        for (int year = key.year() - 1; year <= key.year() + 1; year++) {
            for (Holiday holiday : managerOf(path).getHolidays(Year.of(year), regions)) {
                if (holiday.getType() != HolidayType.OBSERVANCE) {
                    dates.add(holiday.getDate());
                }
            }
        }
        return dates;
    }

    private static HolidayManager managerOf(List<String> path) {
        return HolidayManager.getInstance(ManagerParameters.create(path.get(0)));
    }

    private static List<String> pathOf(String name) {
        return Splitter.on('-').trimResults().splitToList(name.toLowerCase(Locale.ROOT));
    }

    /** Jollyday and JAXB find their parts by the context class loader, and leave thread-locals behind. */
    private static <T> T onOwnThread(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "h2h-holidays");
        thread.setContextClassLoader(Holidays.class.getClassLoader());
        thread.start();
        return requireNonNull(Futures.getUnchecked(task));
    }
}
