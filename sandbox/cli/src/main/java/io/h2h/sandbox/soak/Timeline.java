package io.h2h.sandbox.soak;

import io.h2h.sandbox.swap.Swap;
import io.h2h.sandbox.traffic.SentFile;
import java.time.Instant;
import java.util.List;

/** When the soak did what. Files sent before {@code quietFrom} are the warm-up. */
record Timeline(Instant quietFrom, Instant swapsFrom, List<Done> swaps) {
    /** The witnesses, one on each channel, were sent after the swap and answered before the next. */
    record Done(Swap swap, Instant from, Instant until, List<SentFile> witnesses) {}
}
