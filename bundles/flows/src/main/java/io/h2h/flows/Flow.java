package io.h2h.flows;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Throwables;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.flows.endpoint.FlowComponent;
import io.h2h.flows.language.Jsonata;
import io.h2h.flows.language.Strategies;
import io.h2h.flows.pattern.Aggregator;
import io.h2h.flows.pattern.Patterns;
import io.h2h.flows.plan.ErrorHandlers;
import io.h2h.flows.plan.Node;
import io.h2h.flows.plan.Plan;
import io.h2h.flows.plan.Reach;
import io.h2h.flows.plan.SimpleText;
import io.h2h.flows.plan.Snippet;
import io.h2h.flows.run.Call;
import io.h2h.flows.run.Leg;
import io.h2h.host.container.ContextLoader;
import java.net.http.HttpClient;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.camel.AsyncProcessor;
import org.apache.camel.CamelContext;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Predicate;
import org.apache.camel.Processor;
import org.apache.camel.dsl.yaml.YamlRoutesBuilderLoader;
import org.apache.camel.spi.InterceptStrategy;
import org.apache.camel.spi.Language;
import org.apache.camel.spi.ProcessorFactory;
import org.apache.camel.support.ResourceHelper;

/** One version of a flow, started and ready for messages. */
final class Flow implements AutoCloseable {
    private static final int TAP_THREADS = 4;

    private final Plan plan;
    private final FlowContext camel;
    private final Patterns patterns;
    private final ThreadPoolExecutor taps;
    private final AsyncProcessor entrance;
    private final List<Statistics.Counter> slots = new ArrayList<>();

    /** Throws {@link InvalidSetting} if Camel cannot run it. */
    Flow(Plan plan, Jsonata jsonata, Supplier<HttpClient> http, Statistics statistics) {
        this.plan = plan;
        // A full queue makes the sender do the work, so a copy is never dropped.
        taps = new ThreadPoolExecutor(
                TAP_THREADS,
                TAP_THREADS,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(plan.limits().tapQueue()),
                Threads.named("h2h-flow-tap"),
                new ThreadPoolExecutor.CallerRunsPolicy());
        taps.allowCoreThreadTimeOut(true);
        patterns = new Patterns(plan, taps);
        camel = ContextLoader.of(CamelContext.class, () -> new FlowContext(plan.name(), jsonata));
        entrance = ContextLoader.of(CamelContext.class, () -> start(jsonata, http, statistics));
    }

    Plan plan() {
        return plan;
    }

    CamelContext camel() {
        return camel;
    }

    AsyncProcessor entrance() {
        return entrance;
    }

    Aggregator aggregator(String id) {
        return patterns.aggregator(id);
    }

    /** Runs a call that stays on this thread. It counts by itself, since a shared counter is slow beside a quick step. */
    void runAlone(Call call, Runnable launch) {
        call.keepTally(slots.size());
        try {
            call.run(launch);
        } finally {
            for (int slot = 0; slot < slots.size(); slot++) {
                slots.get(slot).add(call.tally()[slot]);
            }
        }
    }

    /** A profile's condition for this flow. */
    Predicate condition(Settings settings) {
        if (!settings.has(FlowStep.WHEN)) {
            return exchange -> true;
        }
        SimpleText.check(FlowStep.WHEN, settings.text(FlowStep.WHEN), true);
        Predicate condition = camel.resolveLanguage("simple").createPredicate(settings.text(FlowStep.WHEN));
        condition.init(camel);
        return condition;
    }

    @Override
    public void close() {
        camel.stop();
        taps.shutdownNow();
    }

    /** Throws {@link InvalidSetting} for an expression in Simple that does not parse. */
    static void compile(CamelContext camel, Snippet snippet) {
        Language simple = camel.resolveLanguage("simple");
        try {
            requireNonNull(
                    snippet.predicate()
                            ? simple.createPredicate(snippet.text().strip())
                            : simple.createExpression(snippet.text()));
        } catch (RuntimeException e) {
            throw new InvalidSetting(snippet.path(), "is not valid Simple: " + firstLine(e));
        }
    }

    private AsyncProcessor start(Jsonata jsonata, Supplier<HttpClient> http, Statistics statistics) {
        try (YamlRoutesBuilderLoader loader = new YamlRoutesBuilderLoader()) {
            FlowComponent endpoints = new FlowComponent(camel, plan, http);
            bindNames(jsonata);
            camel.getCamelContextExtension().addContextPlugin(ProcessorFactory.class, patterns);
            camel.getCamelContextExtension().addInterceptStrategy(watching(statistics));
            camel.start();
            // Only now, or Camel would log at each start that they are all of one class.
            Reach.SCHEMES.forEach(scheme -> camel.addComponent(scheme, endpoints));
            plan.snippets().stream()
                    .filter(snippet -> snippet.language().equals("simple"))
                    .forEach(snippet -> compile(camel, snippet));
            loader.setCamelContext(camel);
            loader.start();
            // JSON is YAML too, as long as it is plain ASCII.
            String routes = JsonMapper.builder()
                    .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                    .build()
                    .writeValueAsString(plan.routes());
            camel.addRoutes(loader.loadRoutesBuilder(ResourceHelper.fromString("flow.yaml", routes)));
            return watch(endpoints.entrance(), statistics.of(plan.name(), "", "flow"));
        } catch (Exception e) {
            camel.stop();
            taps.shutdownNow();
            InvalidSetting invalid = e instanceof InvalidSetting known
                    ? known
                    : new InvalidSetting("steps", "cannot be run: " + firstLine(Throwables.getRootCause(e)));
            invalid.addSuppressed(new IllegalStateException(e.toString(), e.getCause()));
            throw invalid;
        }
    }

    private void bindNames(Jsonata jsonata) {
        plan.nodes().forEach((id, node) -> {
            if (node.options().has(Node.STRATEGY)) {
                camel.getRegistry()
                        .bind(id, Strategies.named(node.options().text(Node.STRATEGY), jsonata, plan.limits()));
            }
        });
        Processor onDeadLetter = exchange -> Leg.of(exchange)
                .deadLetter(
                        requireNonNull(exchange.getProperty(ExchangePropertyKey.EXCEPTION_CAUGHT, Throwable.class)));
        camel.getRegistry().bind(ErrorHandlers.ON_DEAD_LETTER, onDeadLetter);
    }

    private InterceptStrategy watching(Statistics statistics) {
        statistics.of(plan.name(), "", "flow");
        Map<String, Statistics.Counter> counters = new HashMap<>();
        plan.nodes().forEach((id, node) -> counters.put(id, statistics.of(plan.name(), node.label(), node.pattern())));
        return (context, definition, target, next) -> {
            Statistics.Counter counter = counters.get(definition.getId());
            return counter == null ? target : watch(target, counter);
        };
    }

    private Watched watch(Processor step, Statistics.Counter counter) {
        slots.add(counter);
        return new Watched(step, counter, slots.size() - 1);
    }

    private static String firstLine(Throwable failure) {
        return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    }
}
