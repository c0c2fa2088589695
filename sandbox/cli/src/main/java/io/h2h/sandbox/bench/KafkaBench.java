package io.h2h.sandbox.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.Configuration;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.chaos.KafkaBroker;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Times single payments through a real broker, from the first message sent to the last final answer read. */
public record KafkaBench(String brokersClassPath, int count, int runs) {
    private static final String TOPIC = "orders";
    private static final String REPLY_TOPIC = "replies";

    /** The rate is that of the median run. */
    public record Result(String channel, int count, List<Double> seconds, long paymentsPerSecond) {
        public String sentence() {
            return String.format(
                    Locale.ROOT, "%s: %,d single payments a second, %,d in a run", channel, paymentsPerSecond, count);
        }
    }

    public Result run(BenchSetup setup) throws IOException {
        return setup.inNewSandbox((sandbox, partner) -> {
            KafkaBroker broker =
                    new KafkaBroker(brokersClassPath, sandbox.folder().resolve("kafka"));
            try {
                broker.start();
                configure(sandbox, broker);
                return measure(setup, sandbox, broker);
            } finally {
                broker.kill();
            }
        });
    }

    private static void configure(Sandbox sandbox, KafkaBroker broker) throws IOException {
        Configuration configuration = new Configuration(sandbox.keys());
        configuration
                .addChannel("kafka")
                .put("bootstrapServers", broker.address())
                .put("topic", TOPIC)
                .put("replyTopic", REPLY_TOPIC);
        InProcessCore.await(sandbox.runningNode()).postHere(configuration);
    }

    /** The first run warms up. */
    private Result measure(BenchSetup setup, Sandbox sandbox, KafkaBroker broker) throws IOException {
        Path messages = sandbox.folder().resolve("payments.ndjson");
        Random seeds = new Random(setup.seed());
        List<Double> times = new ArrayList<>();
        for (int run = 0; run <= runs; run++) {
            write(seeds.nextLong(), messages);
            JsonNode load = Json.MAPPER.readTree(broker.load(TOPIC, REPLY_TOPIC, messages));
            JsonNode core = new InProcessCore(sandbox.runningNode()).totals();
            if (load.at("/statuses/ACSP").asInt() != count
                    || core.path("postings").asLong() != (run + 1L) * count
                    || core.path("repeats").asLong() != 0) {
                throw new IOException("FAILED: not every payment was paid once. Answers: " + load + ", core: " + core);
            }
            double seconds = load.path("seconds").asDouble();
            setup.progress()
                    .accept(String.format(Locale.ROOT, "  %-8s %7.3f s", run == 0 ? "warm-up" : "run " + run, seconds));
            if (run > 0) {
                times.add(seconds);
            }
        }
        double median = times.stream().sorted().toList().get(runs / 2);
        return new Result("kafka", count, times, Math.round(count / median));
    }

    private void write(long seed, Path file) throws IOException {
        var payments =
                new GeneratedPayments(seed, count, 0, GeneratedPayments.References.ASCENDING, SandboxBank.today());
        try (Writer out = Files.newBufferedWriter(file)) {
            for (PaymentOrder payment : payments) {
                out.write(payment.toJson() + "\n");
            }
        }
    }
}
