package io.h2h.flows.plan;

import java.time.Duration;

/** How a resequencer holds messages back: in batches, or as a stream that waits for gaps in the numbers. */
public record Sequencing(boolean stream, int size, Duration timeout, boolean reverse) {
    public static Sequencing of(Place step, Limits limits) {
        boolean stream = step.has("streamConfig");
        if (stream && step.has("batchConfig")) {
            throw step.invalid("streamConfig", "cannot stand beside batchConfig");
        }
        Place config = step.section(stream ? "streamConfig" : "batchConfig");
        config.allowOnly(stream ? "capacity timeout" : "batchSize batchTimeout reverse");
        int most = limits.resequenceSize();
        return new Sequencing(
                stream,
                config.count(stream ? "capacity" : "batchSize", Math.min(stream ? 1_000 : 100, most), most),
                config.time(stream ? "timeout" : "batchTimeout", Duration.ofSeconds(1), limits.delay()),
                config.flag("reverse", false));
    }
}
