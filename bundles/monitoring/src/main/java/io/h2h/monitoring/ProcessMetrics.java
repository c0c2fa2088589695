package io.h2h.monitoring;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import io.h2h.monitoring.Families.Family;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.nio.file.Path;
import javax.sql.DataSource;

/** The JVM, its disk and its pool of connections. */
final class ProcessMetrics {
    private static final double MILLIS_PER_SECOND = 1e3;

    private ProcessMetrics() {}

    static void addJvm(Families out, Path dataFolder) {
        MemoryUsage heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        out.gauge("jvm_heap_used_bytes", "Heap in use, garbage included.").add(heap.getUsed());
        out.gauge("jvm_heap_max_bytes", "The largest heap.").add(heap.getMax());
        Family collecting = out.counter("jvm_gc_seconds", "Time spent collecting garbage.", "collector");
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            collecting.add(Math.max(0, collector.getCollectionTime()) / MILLIS_PER_SECOND, collector.getName());
        }
        out.gauge("jvm_threads", "Live threads.")
                .add(ManagementFactory.getThreadMXBean().getThreadCount());
        out.gauge("jvm_classes", "Loaded classes.")
                .add(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount());
        out.gauge("start_time_seconds", "When the process started.")
                .add(ManagementFactory.getRuntimeMXBean().getStartTime() / MILLIS_PER_SECOND);
        Family processor = out.counter("cpu_seconds", "Processor time of the process.");
        ProcessHandle.current()
                .info()
                .totalCpuDuration()
                .ifPresent(time -> processor.add(time.toMillis() / MILLIS_PER_SECOND));
        out.gauge("disk_free_bytes", "Free space for the node's data folder.")
                .add(dataFolder.toFile().getUsableSpace());
    }

    static void addPool(Families out, DataSource source) {
        if (source instanceof HikariDataSource hikari && hikari.getHikariPoolMXBean() != null) {
            HikariPoolMXBean pool = hikari.getHikariPoolMXBean();
            Family connections = out.gauge("pool_connections", "Connections to the database.", "state");
            connections.add(pool.getActiveConnections(), "active");
            connections.add(pool.getIdleConnections(), "idle");
            out.gauge("pool_max_connections", "The pool's limit.").add(hikari.getMaximumPoolSize());
            out.gauge("pool_waiting_threads", "Threads that wait for a connection.")
                    .add(pool.getThreadsAwaitingConnection());
        }
    }
}
