package io.h2h.flows;

import com.google.common.base.Suppliers;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.flows.language.Jsonata;
import io.h2h.flows.plan.Plan;
import io.h2h.flows.plan.Snippet;
import io.h2h.flows.run.Call;
import io.h2h.host.config.Definition;
import io.h2h.host.mapping.TransformEngine;
import io.h2h.store.Database;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all flows share, and the versions that are started. One that has not been used for a while is stopped. */
final class Workshop implements AutoCloseable {
    private static final Duration IDLE = Duration.ofMinutes(30);
    private static final int MAX_IDLE_FLOWS = 100;

    private final Statistics statistics = new Statistics();
    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.named("h2h-flow"));
    private final Supplier<HttpClient> http = Suppliers.memoize(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .executor(threads)
            .build());
    private final Map<Definition, Started> started = new LinkedHashMap<>(16, 0.75f, true);
    private final Supplier<Database> database;
    private final Supplier<TransformEngine> engine;

    Workshop(Supplier<Database> database, Supplier<TransformEngine> engine) {
        this.database = database;
        this.engine = engine;
    }

    Statistics statistics() {
        return statistics;
    }

    ExecutorService threads() {
        return threads;
    }

    Database database() {
        return database.get();
    }

    Call newCall(Plan plan, String partnerId) {
        return new Call(plan, partnerId, database);
    }

    /** Throws {@link InvalidSetting} unless the flow would start. */
    void tryOut(Plan plan) {
        new Flow(plan, new Jsonata(engine), http, new Statistics()).close();
    }

    /** Throws {@link InvalidSetting} unless the expression parses. */
    void trySimple(Snippet snippet) {
        FlowContext camel = new FlowContext("check", new Jsonata(engine));
        try {
            Flow.compile(camel, snippet);
        } finally {
            camel.stop();
        }
    }

    <T> T with(Definition definition, Function<Flow, T> use) {
        Started version = acquire(definition);
        try {
            return use.apply(version.flow());
        } finally {
            release(version);
        }
    }

    void stopIdle() {
        List<Started> idle = new ArrayList<>();
        synchronized (this) {
            for (Iterator<Started> oldestFirst = started.values().iterator(); oldestFirst.hasNext(); ) {
                Started version = oldestFirst.next();
                if (version.users == 0
                        && (started.size() > MAX_IDLE_FLOWS
                                || System.nanoTime() - version.usedNanos > IDLE.toNanos())) {
                    oldestFirst.remove();
                    idle.add(version);
                }
            }
        }
        idle.forEach(Started::stop);
    }

    @Override
    public synchronized void close() {
        started.values().forEach(Started::stop);
        started.clear();
        threads.shutdownNow();
    }

    private synchronized Started acquire(Definition definition) {
        Started version = started.computeIfAbsent(definition, Started::new);
        version.users++;
        return version;
    }

    private synchronized void release(Started version) {
        version.users--;
        version.usedNanos = System.nanoTime();
    }

    /** Starts on its first use, without holding up other flows. */
    private final class Started {
        private final Definition definition;
        private volatile @Nullable Flow flow;
        private int users;
        private long usedNanos;

        Started(Definition definition) {
            this.definition = definition;
        }

        synchronized Flow flow() {
            if (flow == null) {
                try {
                    flow = new Flow(Plan.of(definition), new Jsonata(engine), http, statistics);
                } catch (InvalidSetting e) {
                    throw new GatewayException(
                            ErrorCode.SYS_003, "The flow " + definition.name() + " is not valid: " + e.getMessage(), e);
                }
            }
            return flow;
        }

        void stop() {
            Flow running = flow;
            if (running != null) {
                running.close();
            }
        }
    }
}
