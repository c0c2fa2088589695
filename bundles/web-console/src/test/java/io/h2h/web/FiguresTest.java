package io.h2h.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.host.operator.Today;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class FiguresTest {

    @Test
    void theChartHoldsEveryPaymentAlsoOnDaysWhenClocksChange() {
        Random random = new Random(1);
        ZoneId zone = ZoneId.of("Europe/Berlin");
        for (int round = 0; round < 300; round++) {
            LocalDate day = round % 2 == 0 ? LocalDate.of(2027, 3, 28) : LocalDate.of(2027, 10, 31);
            ZonedDateTime midnight = day.atStartOfDay(zone);
            long now = random.nextLong(
                    Duration.between(midnight, midnight.plusDays(1)).toMinutes());
            SortedMap<Instant, Today.Counts> byMinute = new TreeMap<>();
            random.longs(round % 5, 0, now + 1)
                    .forEach(minute -> byMinute.put(
                            midnight.plusMinutes(minute).toInstant(),
                            new Today.Counts(1, 0, random.nextInt(1_000_000), 1, 0)));
            Today.Counts total = byMinute.values().stream().reduce(Today.Counts.NONE, Today.Counts::plus);

            Chart chart = Chart.of(
                    new Today.Volumes(midnight.toInstant(), total, byMinute, new TreeMap<>(), new TreeMap<>()),
                    midnight.plusMinutes(now));

            assertThat(chart.columns().stream()
                            .mapToLong(column -> column.bar().total())
                            .sum())
                    .isEqualTo(total.payments());
            assertThat(chart.columns())
                    .hasSizeBetween(12, 36)
                    .allMatch(column -> column.bar().total() <= column.bar().scale());
        }
    }

    @Test
    void amountsAreNeverRounded() {
        assertThat(Wording.money(new BigDecimal("1234567890123456.5"), "EUR").amount())
                .isEqualTo("1,234,567,890,123,456.50");
        assertThat(Wording.money(new BigDecimal("3150.125"), "EUR").amount()).isEqualTo("3,150.125");
        assertThat(Wording.money(new BigDecimal("1.2E+3"), "JPY").amount()).isEqualTo("1,200");
        assertThat(Wording.money(new BigDecimal("1E+999999"), "???").amount()).isEqualTo("1E+999999");
    }
}
