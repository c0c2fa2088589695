package io.h2h.monitoring;

import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.Partner;
import io.h2h.host.operator.ClearingNotices;
import io.h2h.host.operator.EventBacklogs;
import io.h2h.host.operator.FlowStatistics;
import io.h2h.host.operator.Keys;
import io.h2h.host.operator.Measurements;
import io.h2h.host.operator.PostingControl;
import io.h2h.monitoring.Families.Family;
import io.h2h.store.Database;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Puts all metrics together. A source that fails or is slow is left out and named, and the others still answer. */
final class Scrape {
    private static final Duration STORE_KEPT_FOR = Duration.ofSeconds(5);
    private static final Duration KEYS_KEPT_FOR = Duration.ofMinutes(1);

    private final Services services;
    private final Readiness readiness;
    private final Executor threads;
    private final Duration patience;
    private final List<Reading<List<MetricSnapshot>>> sources = new ArrayList<>();

    Scrape(Services services, Readiness readiness, Executor threads, Path dataFolder, Duration patience) {
        this.services = services;
        this.readiness = readiness;
        this.threads = threads;
        this.patience = patience;
        source("process", Duration.ZERO, out -> {
            ProcessMetrics.addJvm(out, dataFolder);
            services.find(DataSource.class).ifPresent(pool -> ProcessMetrics.addPool(out, pool));
        });
        source("steps", Duration.ZERO, out -> {
            Measurements node = services.require(Measurements.class);
            WorkMetrics.addSteps(out, node);
            WorkMetrics.addPayments(out, node);
        });
        source("queues", STORE_KEPT_FOR, out -> StoreMetrics.addWaiting(out, services.require(Database.class)));
        ifInstalled("flows", Duration.ZERO, FlowStatistics.class, WorkMetrics::addFlows);
        ifInstalled("posting", STORE_KEPT_FOR, PostingControl.class, StoreMetrics::addObstacles);
        ifInstalled("events", STORE_KEPT_FOR, EventBacklogs.class, StoreMetrics::addEvents);
        ifInstalled("notices", STORE_KEPT_FOR, ClearingNotices.class, StoreMetrics::addNotices);
        ifInstalled("keys", KEYS_KEPT_FOR, Keys.class, (out, keys) -> KeyMetrics.add(out, keys, this::isEnabled));
    }

    /** In Prometheus's text format. The certificate is the one that the listener serves, if it speaks TLS. */
    byte[] text(@Nullable Instant certificateEnd) throws IOException {
        long deadline = System.nanoTime() + patience.toNanos();
        List<Future<Optional<List<MetricSnapshot>>>> started =
                sources.stream().map(Reading::start).toList();
        Families own = new Families();
        own.gauge("ready", "1 while this node can take files.")
                .add(readiness.obstacle().isEmpty() ? 1 : 0);
        if (certificateEnd != null) {
            own.gauge("tls_expiry_timestamp_seconds", "When the listener's certificate ends.")
                    .add(certificateEnd.getEpochSecond());
        }
        Family up = own.gauge("source_up", "0 if a source's metrics are missing from this scrape.", "source");
        List<MetricSnapshot> all = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            Optional<List<MetricSnapshot>> read = Reading.await(started.get(i), deadline);
            up.add(read.isPresent() ? 1 : 0, sources.get(i).name());
            read.ifPresent(all::addAll);
        }
        all.addAll(own.snapshots());
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(all));
        return text.toByteArray();
    }

    private boolean isEnabled(String partnerId) {
        return services.find(ConfigResolver.class)
                .flatMap(config -> config.partner(partnerId))
                .map(Partner::enabled)
                .orElse(true);
    }

    private <T> void ifInstalled(String name, Duration keptFor, Class<T> type, BiConsumer<Families, T> add) {
        source(name, keptFor, out -> services.find(type).ifPresent(service -> add.accept(out, service)));
    }

    private void source(String name, Duration keptFor, Consumer<Families> add) {
        sources.add(new Reading<>(name, keptFor, threads, () -> {
            Families out = new Families();
            add.accept(out);
            return out.snapshots();
        }));
    }
}
