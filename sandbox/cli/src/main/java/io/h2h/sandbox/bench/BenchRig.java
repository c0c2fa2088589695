package io.h2h.sandbox.bench;

import io.h2h.sandbox.Configuration;
import io.h2h.sandbox.Node;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.partner.Partner;
import io.h2h.sandbox.payments.FixedWidthWriter;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.PaymentOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;

/** Drops files into a directory channel and times each to its final report. All checking is off the clock. */
final class BenchRig {
    private static final Duration REPORT_LIMIT = Duration.ofMinutes(30);
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(30);

    private static final Duration LOOK_INTERVAL = Duration.ofMillis(500);

    private final Node node;
    private final Partner partner;
    private final BenchCore core;
    private final CpuClock cpu;
    private final FormatBench bench;
    private final Consumer<String> progress;
    private final HeapGauge heap;
    private final ReportAudit audit;
    private final Path inbox;
    private final Path outbox;
    private final Path folder;
    private final Path sealed;
    private final Path report;
    private final DeferredWork deferred;
    private int filesSent;
    private boolean awaitsDeferredWork;

    record Timing(double seconds, double jvmCpuSeconds, long peakHeapMegabytes, double lagSeconds) {}

    BenchRig(Sandbox sandbox, Partner partner, FormatBench bench, BenchSetup setup, BenchCore core) throws IOException {
        this.core = core;
        this.partner = partner;
        this.bench = bench;
        progress = setup.progress();
        audit = new ReportAudit(setup.xsdFolder());
        node = sandbox.runningNode();
        folder = sandbox.folder().resolve("bench");
        inbox = Files.createDirectories(folder.resolve("inbox"));
        outbox = Files.createDirectories(folder.resolve("outbox"));
        sealed = folder.resolve("payments.pgp");
        report = folder.resolve("report.xml");

        cpu = new CpuClock(sandbox);
        deferred = new DeferredWork(sandbox);
        Configuration configuration = new Configuration(sandbox.keys());
        configuration.addChannel("directory").put("inbox", inbox.toString()).put("outbox", outbox.toString());
        core.addTo(configuration);
        SpecEngine spec = bench.spec();
        if (spec != null) {
            spec.readThrough(configuration, bench.format().extension());
        } else if (bench.format() == PaymentFile.FIXED) {
            FixedWidthWriter.settings(configuration.inboundSettings());
        } else if (bench.format() == PaymentFile.NACHA) {
            configuration.fundAchFiles().put("format", "nacha");
        }
        configuration.applyThrough(node.console());
        heap = new HeapGauge(node, folder.resolve("gc.log"), bench.liveHeap());
    }

    /** Shows that the duplicate checks are on: a file, the same file again, then its payments in another file. */
    void probeDuplicates(GeneratedPayments payments) throws IOException {
        time("probe", payments);
        send(payments.tag(), fitted(payments));
        audit.expectDuplicateFile(report);

        List<PaymentOrder> reordered = new ArrayList<>();
        fitted(payments).forEach(payment -> reordered.add(0, payment));
        send(payments.tag() + "-AGAIN", reordered);
        audit.expectDuplicatePayments(report, reordered);
        checkPostings();
    }

    /** From now on, each file is followed until its deferred work is done. */
    void measureLag() {
        awaitsDeferredWork = true;
    }

    Timing time(String label, GeneratedPayments payments) throws IOException {
        Timing timing = send(payments.tag(), fitted(payments));
        progress.accept(String.format(
                Locale.ROOT,
                "  %-10s %,9d payments  %7.3f s  %,8.0f/s  JVM CPU %.2f s",
                label,
                payments.count(),
                timing.seconds(),
                payments.count() / timing.seconds(),
                timing.jvmCpuSeconds()));
        audit.expectPaid(report, fitted(payments));
        return timing;
    }

    /** Of all files so far. Not between timed files, since the node would go on compiling its console during the next. */
    void checkPostings() throws IOException {
        core.check(audit);
    }

    private Iterable<PaymentOrder> fitted(GeneratedPayments payments) {
        return () -> StreamSupport.stream(payments.spliterator(), false)
                .map(bench.format()::fit)
                .iterator();
    }

    private Timing send(String messageId, Iterable<PaymentOrder> payments) throws IOException {
        filesSent++;
        String stem = "file" + filesSent;
        Path plain = folder.resolve(stem + "." + bench.format().extension());
        bench.format().write(plain, "MSG-" + messageId, payments);
        Path packed = bench.packing().pack(plain);
        partner.seal(packed, sealed);
        Files.delete(packed);
        heap.takePeakMegabytes();

        try (Outboxes outboxes = new Outboxes(List.of(outbox))) {
            double cpuBefore = cpu.jvmSeconds();
            long start = System.nanoTime();
            Files.move(sealed, inbox.resolve(packed.getFileName() + ".pgp"), StandardCopyOption.ATOMIC_MOVE);
            Path answer = awaitFinalReport(outboxes, stem, start);
            Timing timing = new Timing(
                    Math.round((System.nanoTime() - start) / 1e3) / 1e6,
                    Math.round(1e3 * (cpu.jvmSeconds() - cpuBefore)) / 1e3,
                    heap.takePeakMegabytes(),
                    awaitsDeferredWork ? deferred.awaitSeconds() : 0);
            partner.open(answer, report);
            return timing;
        }
    }

    private Path awaitFinalReport(Outboxes outboxes, String stem, long start) throws IOException {
        Duration nextProgress = PROGRESS_INTERVAL;
        while (true) {
            if (!outboxes.awaitNews(LOOK_INTERVAL)) {
                node.daemon().requireRunning();
                if (bench.liveHeap()) {
                    heap.collect();
                }
            }
            Path answer = outboxes.finalReports().get(stem);
            if (answer != null) {
                return answer;
            }
            Duration waited = Duration.ofNanos(System.nanoTime() - start);
            if (waited.compareTo(REPORT_LIMIT) > 0) {
                throw node.daemon().failure("gave no final report in " + REPORT_LIMIT.toMinutes() + " minutes");
            }
            if (waited.compareTo(nextProgress) > 0) {
                nextProgress = nextProgress.plus(PROGRESS_INTERVAL);
                progress.accept("After " + waited.toSeconds() + " s:\n"
                        + node.console().run("h2h:files", "--limit", "1").text());
            }
        }
    }
}
