package io.h2h.web;

import io.h2h.host.operator.Today;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Today's payments as columns, from the first file until now. Places are in percent of the plot. */
record Chart(String step, List<Column> columns, List<Line> lines) {

    private static final List<Integer> STEP_MINUTES = List.of(1, 2, 5, 10, 15, 30, 60);
    private static final int MIN_COLUMNS = 12;
    private static final int MAX_COLUMNS = 36;
    private static final int MAX_LABELS = 12;
    private static final int LINES = 4;
    private static final double FILLED = 0.7;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);

    record Column(double x, double width, double middle, String time, boolean labelled, Bar bar) {}

    record Line(double y, long count) {}

    static Chart of(Today.Volumes volumes, ZonedDateTime now) {
        SortedMap<Instant, Today.Counts> byMinute = volumes.byMinute();
        Instant midnight = volumes.since();
        long current = Duration.between(midnight, now).toMinutes();
        long earliest = byMinute.isEmpty()
                ? 0
                : Duration.between(midnight, byMinute.firstKey()).toMinutes();
        long latest = byMinute.isEmpty()
                ? current
                : Math.max(
                        current, Duration.between(midnight, byMinute.lastKey()).toMinutes());
        int minutes = STEP_MINUTES.stream()
                .filter(step -> latest / step - earliest / step < MAX_COLUMNS)
                .findFirst()
                .orElse(60);
        long first = Math.max(0, Math.min(earliest / minutes, latest / minutes - MIN_COLUMNS + 1));
        int count = (int) Math.min(MAX_COLUMNS, Math.max(MIN_COLUMNS, latest / minutes - first + 1));
        Duration step = Duration.ofMinutes(minutes);
        List<Instant> starts = LongStream.range(first, first + count)
                .mapToObj(place -> midnight.plus(step.multipliedBy(place)))
                .toList();
        List<Today.Counts> sums = starts.stream()
                .map(start -> byMinute.subMap(start, start.plus(step)).values().stream()
                        .reduce(Today.Counts.NONE, Today.Counts::plus))
                .toList();
        long spacing =
                roundUp(sums.stream().mapToLong(Today.Counts::payments).max().orElse(0) / (double) LINES);
        double slot = 100.0 / count;
        int labelEvery = (count + MAX_LABELS - 1) / MAX_LABELS;
        return new Chart(
                minutes == 60 ? "hour" : minutes == 1 ? "minute" : minutes + " minutes",
                IntStream.range(0, count)
                        .mapToObj(i -> new Column(
                                slot * (i + (1 - FILLED) / 2),
                                slot * FILLED,
                                slot * (i + 0.5),
                                TIME.format(starts.get(i).atZone(now.getZone())),
                                (first + i) % labelEvery == 0,
                                Bar.of(sums.get(i), spacing * LINES)))
                        .toList(),
                IntStream.rangeClosed(0, LINES)
                        .mapToObj(i -> new Line(100 - 100.0 * i / LINES, spacing * i))
                        .toList());
    }

    /** To a number that is easy to read on an axis. */
    private static long roundUp(double least) {
        for (long power = 1; ; power *= 10) {
            for (int digit : List.of(1, 2, 3, 4, 5, 6, 8)) {
                if ((double) (digit * power) >= least) {
                    return digit * power;
                }
            }
        }
    }
}
