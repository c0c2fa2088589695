package io.h2h.flows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import com.google.common.io.ByteStreams;
import com.sun.management.OperatingSystemMXBean;
import io.h2h.api.Headers;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.flows.content.PaymentView;
import io.h2h.flows.content.Values;
import io.h2h.testkit.SamplePayments;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.AsyncProcessor;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.dsl.yaml.YamlRoutesBuilderLoader;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.AsyncProcessorConverterHelper;
import org.apache.camel.support.DefaultExchange;
import org.apache.camel.support.ResourceHelper;

/** {@code ./h2h bench flows}: the two long measurements of docs/flows.md. */
public final class FlowBench {
    private static final long SPLIT_BYTES = 1L << 30;
    private static final int GROUP = 2_000;
    private static final int GROUPS_PER_ROUND = 25;
    private static final int WARM_ROUNDS = 8;
    private static final int ROUNDS = 15;

    /** With no path into the body, which plain Camel follows by reflection and a flow does not. */
    private static final String STEPS = """
            [setHeader: {name: desk, simple: "${header.X-Partner-Id}-treasury"},
             setProperty: {name: kind, constant: salary},
             choice: {when: [{simple: "${header.desk} startsWith 'ACME'", steps: [setHeader: {name: own, constant: "yes"}]}]},
             filter: {simple: "${exchangeProperty.kind} == 'salary'", steps: [removeHeader: {name: own}]},
             validate: {simple: "%s"}]
            """;

    private FlowBench() {}

    public static void main(String[] arguments) throws Exception {
        List<String> known = List.of("cost", "split");
        List<String> chosen = arguments.length == 0 ? known : List.of(arguments);
        if (!known.containsAll(chosen)) {
            System.err.println("Usage: h2h bench flows [cost|split]");
            System.exit(2);
        }
        try (Workshop workshop = new Workshop(() -> null, () -> null)) {
            if (chosen.contains("cost")) {
                cost(workshop, "headers only", STEPS.formatted("${header.desk} != null"));
                cost(workshop, "with a field", STEPS.formatted("${body[amount]} > 0"));
            }
            if (chosen.contains("split")) {
                split(workshop);
            }
        }
    }

    private static void split(Workshop workshop) throws IOException {
        byte[] line = (Values.toJson(new PaymentView(entries().get(0))) + "\n").getBytes(UTF_8);
        long lines = SPLIT_BYTES / line.length + 1;
        AtomicLong handedOn = new AtomicLong();
        String flow =
                "for: file\nsteps: [split: {stream: ndjson, steps: [validate: {simple: '${body[amount]} > 0'}, to: 'intake:append']}]";
        long start = cpuNanos();
        new StandInHost(workshop, StandInHost.flow(1, flow)).read(repeated(line, lines), (name, content) -> {
            try {
                handedOn.addAndGet(ByteStreams.exhaust(content));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        assertThat(handedOn).hasValue(lines * line.length);
        System.out.printf(
                Locale.ROOT,
                "%,d bytes in %,d fragments, heap of %d MB, %.1f s of CPU%n",
                handedOn.get(),
                lines,
                Runtime.getRuntime().maxMemory() >> 20,
                (cpuNanos() - start) / 1e9);
    }

    private static void cost(Workshop workshop, String label, String steps) throws Exception {
        PaymentGroup group = new PaymentGroup(entries());
        StandInHost host = new StandInHost(workshop, StandInHost.flow(1, "steps: " + steps.replace("\n", " ")));
        try (CamelContext plain = new DefaultCamelContext();
                YamlRoutesBuilderLoader loader = new YamlRoutesBuilderLoader()) {
            plain.setStreamCaching(false);
            plain.start();
            loader.setCamelContext(plain);
            loader.start();
            String route = "- route: {from: {uri: 'direct:in', steps: " + steps.replace("\n", " ") + "}}";
            plain.addRoutes(loader.loadRoutesBuilder(ResourceHelper.fromString("plain.yaml", route)));
            // The route itself, with no template or producer before it.
            AsyncProcessor entrance = AsyncProcessorConverterHelper.convert(
                    plain.getRoutes().get(0).getConsumer().getProcessor());
            List<Long> flowNanos = new ArrayList<>();
            List<Long> plainNanos = new ArrayList<>();
            for (int round = 0; round < WARM_ROUNDS + ROUNDS; round++) {
                flowNanos.add(perPayment(() -> host.call(group)));
                plainNanos.add(perPayment(() -> group.all().forEach(entry -> sendPlain(plain, entrance, entry))));
            }
            assertThat(group.all()).allMatch(entry -> entry.problem() == null);
            long flow = median(flowNanos);
            long camel = median(plainNanos);
            System.out.printf(
                    Locale.ROOT,
                    "%s: flow %d ns, plain Camel %d ns a payment: %+.1f%% (limit: +10%%)%n",
                    label,
                    flow,
                    camel,
                    100.0 * flow / camel - 100);
        }
    }

    private static void sendPlain(CamelContext camel, AsyncProcessor route, PaymentEntry entry) {
        Exchange exchange = new DefaultExchange(camel);
        exchange.getIn().setHeader(Headers.PARTNER_ID, "ACME");
        exchange.getIn().setBody(new PaymentView(entry));
        route.process(exchange, sync -> {});
        if (exchange.isFailed()) {
            throw new IllegalStateException(exchange.getException());
        }
    }

    /** In this thread's CPU time, which other load disturbs little. Both sides run on it alone. */
    private static long perPayment(Runnable group) {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        for (int i = 0; i < GROUPS_PER_ROUND; i++) {
            group.run();
        }
        return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / GROUPS_PER_ROUND / GROUP;
    }

    private static long median(List<Long> rounds) {
        return rounds.stream().skip(WARM_ROUNDS).sorted().toList().get(ROUNDS / 2);
    }

    private static long cpuNanos() {
        return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getProcessCpuTime();
    }

    private static List<PaymentEntry> entries() {
        return IntStream.range(0, GROUP)
                .mapToObj(i -> new PaymentEntry("FILE", i, SamplePayments.payment("REF-" + i, "10.50")))
                .toList();
    }

    private static InputStream repeated(byte[] line, long times) {
        Iterator<ByteArrayInputStream> copies = Stream.generate(() -> new ByteArrayInputStream(line))
                .limit(times)
                .iterator();
        return new SequenceInputStream(Iterators.asEnumeration(copies));
    }
}
