package io.h2h.sandbox.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.partner.EventSocket;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Locale;

/** The scenario of status events: a file is followed live, and its events are then read again from their start. */
public record WebSocketBench(int count) {
    /** A delay runs from the commit of a payment's outcome to the client. */
    public record Result(
            String channel,
            int count,
            double liveSeconds,
            double p50DelayMillis,
            double p99DelayMillis,
            long resumedEventsPerSecond) {
        public String sentence() {
            return String.format(
                    Locale.ROOT,
                    "websocket %,d: upload to last event %.3f s, delay p50 %.0f ms, p99 %.0f ms; resumed at %,d events/s; each event once",
                    count,
                    liveSeconds,
                    p50DelayMillis,
                    p99DelayMillis,
                    resumedEventsPerSecond);
        }
    }

    public Result run(BenchSetup setup) throws IOException {
        return setup.inNewSandbox((sandbox, partner) -> {
            SoapRig rig = new SoapRig(sandbox, partner, setup);
            setup.progress().accept("Warm-up: " + measure(rig).sentence());
            return measure(rig);
        });
    }

    private Result measure(SoapRig rig) throws IOException {
        Path sealed = rig.sealedFile(count);
        String before;
        long[] delays;
        double liveSeconds;
        try (EventSocket live = new EventSocket(rig.client.httpUrl(), rig.client.token(), "")) {
            before = live.next().path("id").asText();
            long start = System.nanoTime();
            rig.submit(sealed);
            delays = followFile(live);
            liveSeconds = (System.nanoTime() - start) / 1e9;
        }
        rig.expectEachPostedOnce();
        Arrays.sort(delays);
        try (EventSocket resumed = new EventSocket(rig.client.httpUrl(), rig.client.token(), before)) {
            long start = System.nanoTime();
            followFile(resumed);
            return new Result(
                    "websocket",
                    count,
                    liveSeconds,
                    SoapRig.percentile(delays, 50),
                    SoapRig.percentile(delays, 99),
                    Math.round(count * 1e9 / (System.nanoTime() - start)));
        }
    }

    /** Returns each payment's delay in nanoseconds. */
    private long[] followFile(EventSocket socket) throws IOException {
        long[] delays = new long[count];
        BitSet seen = new BitSet();
        JsonNode event;
        do {
            event = socket.next();
            String status = event.path("status").asText();
            SoapRig.expect(event.has("id") && !status.equals("RJCT") && !status.equals("PDNG"), event);
            if (event.has("payment")) {
                String id = event.path("payment").asText();
                int position = Integer.parseInt(id.substring(id.indexOf('-') + 1)) - 1;
                SoapRig.expect(!seen.get(position), event);
                seen.set(position);
                delays[position] = Duration.between(
                                Instant.parse(event.path("time").asText()), Instant.now())
                        .toNanos();
            }
        } while (!event.path("state").asText().equals("COMPLETED"));
        SoapRig.expect(seen.cardinality() == count, seen.cardinality() + " events for " + count + " payments");
        return delays;
    }
}
