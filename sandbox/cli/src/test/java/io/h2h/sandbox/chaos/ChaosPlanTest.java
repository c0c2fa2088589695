package io.h2h.sandbox.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.sandbox.payments.GeneratedPayments;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ChaosPlanTest {
    private static final Set<Fault> ALL = EnumSet.allOf(Fault.class);

    @Test
    void theSeedDecidesEverything() {
        assertThat(ChaosPlan.draw(7, ALL, 50, 90_000))
                .isEqualTo(ChaosPlan.draw(7, ALL, 50, 90_000))
                .isNotEqualTo(ChaosPlan.draw(8, ALL, 50, 90_000));
    }

    @Test
    void aShortRunHasEachKindOnceAndAWholeOneSeveralTimes() {
        assertThat(ChaosPlan.draw(1, ALL, ALL.size(), 100).strikes())
                .extracting(ChaosPlan.Strike::fault)
                .containsExactlyInAnyOrderElementsOf(ALL);
        assertThat(ChaosPlan.draw(1, ALL, 200, 100).strikes().stream()
                        .collect(Collectors.groupingBy(ChaosPlan.Strike::fault, Collectors.counting())))
                .hasSameSizeAs(ALL)
                .allSatisfy((kind, count) ->
                        assertThat(count).isEqualTo(kind.share()).isGreaterThan(3));
    }

    @Test
    void theFilesHoldExactlyThePaymentsAskedFor() {
        Random random = new Random(1);
        for (int seed = 0; seed < 200; seed++) {
            int payments = 1 + random.nextInt(1 << random.nextInt(21));
            assertThat(ChaosPlan.draw(seed, ALL, 1 + random.nextInt(200), payments).files().stream()
                            .flatMap(List::stream)
                            .map(ChaosPlan.Dispatch::payments)
                            .distinct()
                            .mapToInt(GeneratedPayments::count)
                            .sum())
                    .isEqualTo(payments);
        }
    }
}
