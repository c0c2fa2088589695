package io.h2h.sandbox.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class HeapGaugeTest {
    private static final List<String> LOG = List.of(
            "[9.1s][info][gc] GC(7) Pause Young (Allocation Failure) 190M->120M(245M) 8.101ms",
            "[9.4s][info][gc] GC(8) Pause Full (Diagnostic Command) 130M->61M(245M) 90.007ms",
            "[9.9s][info][gc] GC(9) Pause Young (Allocation Failure) 140M->70M(245M) 5.300ms");

    @Test
    void thePeakIsTheMostThatACollectionLeft() {
        assertThat(HeapGauge.peakMegabytes(LOG.stream(), false)).isEqualTo(120);
        assertThat(HeapGauge.peakMegabytes(LOG.stream(), true)).isEqualTo(61);
    }
}
