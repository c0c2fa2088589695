package io.h2h.sandbox.bench;

import static java.util.Objects.requireNonNull;

import io.h2h.sandbox.partner.Keyring;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Many partners drop small files at the same moment; timed until the last has its final report. */
public record SmallFilesBench(int partners, int files, int runs) {
    private static final int PAYMENTS = 10;
    private static final int WARM_UP_RUNS = 2;
    private static final double BAD_PERCENT = 1;
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);

    /** The rate is the median run's. */
    public record Result(int partners, int files, int paymentsPerFile, long filesPerSecond, List<Double> seconds) {
        public String sentence() {
            return String.format(
                    Locale.ROOT,
                    "%,d files of %d payments from %d partners: %,d files/s, reports and postings checked",
                    files,
                    paymentsPerFile,
                    partners,
                    filesPerSecond);
        }
    }

    private record Drop(PartnerCrowd.Member sender, Path sealed, GeneratedPayments payments) {}

    public Result run(BenchSetup setup) throws IOException {
        return setup.inNewSandbox(Keyring.KeyType.CURVE25519, (sandbox, unused) -> {
            InProcessCore core = InProcessCore.await(sandbox.runningNode());
            ReportAudit audit = new ReportAudit(setup.xsdFolder());
            Random seeds = new Random(setup.seed());
            CpuClock cpu = new CpuClock(sandbox);
            List<Double> seconds = new ArrayList<>();
            try (PartnerCrowd crowd = new PartnerCrowd(sandbox)) {
                List<PartnerCrowd.Member> members = crowd.enrol(partners);
                for (int run = 1 - WARM_UP_RUNS; run <= runs; run++) {
                    Map<String, Drop> drops = prepare(crowd, members, seeds, sandbox.folder());
                    double jvm = cpu.jvmSeconds();
                    double database = cpu.databaseSeconds();
                    Map<String, Path> reports = new HashMap<>();
                    double took = time(members, drops.values(), reports);
                    setup.progress()
                            .accept(String.format(
                                    Locale.ROOT,
                                    "  %-10s %7.3f s  %,6.0f files/s  JVM CPU %.2f s, database %.2f s",
                                    run > 0 ? "run " + run : "warm-up",
                                    took,
                                    files / took,
                                    cpu.jvmSeconds() - jvm,
                                    cpu.databaseSeconds() - database));
                    if (run > 0) {
                        seconds.add(took);
                    }
                    Path plain = sandbox.folder().resolve("report.xml");
                    for (Map.Entry<String, Path> report : reports.entrySet()) {
                        crowd.open(report.getValue(), plain);
                        audit.expectPaid(
                                plain,
                                requireNonNull(drops.get(report.getKey())).payments());
                    }
                    core.check(audit);
                }
            }
            return new Result(partners, files, PAYMENTS, Math.round(files / BenchResult.median(seconds)), seconds);
        });
    }

    private Map<String, Drop> prepare(PartnerCrowd crowd, List<PartnerCrowd.Member> members, Random seeds, Path folder)
            throws IOException {
        Map<String, Drop> drops = new LinkedHashMap<>();
        Path plain = folder.resolve("payments.xml");
        while (drops.size() < files) {
            GeneratedPayments payments = new GeneratedPayments(
                    seeds.nextLong(),
                    PAYMENTS,
                    BAD_PERCENT,
                    GeneratedPayments.References.ASCENDING,
                    SandboxBank.today());
            Drop drop = new Drop(
                    members.get(drops.size() % members.size()), folder.resolve(payments.tag() + ".xml.pgp"), payments);
            PaymentFile.PAIN001.write(plain, "MSG-" + payments.tag(), payments);
            crowd.seal(drop.sender(), plain, drop.sealed());
            drops.put(payments.tag(), drop);
        }
        return drops;
    }

    /** Puts each final report into {@code reports}, under its file's stem. */
    private double time(List<PartnerCrowd.Member> members, Collection<Drop> drops, Map<String, Path> reports)
            throws IOException {
        try (Outboxes outboxes =
                new Outboxes(members.stream().map(PartnerCrowd.Member::outbox).toList())) {
            long start = System.nanoTime();
            for (Drop drop : drops) {
                Files.move(
                        drop.sealed(),
                        drop.sender().inbox().resolve(drop.sealed().getFileName()),
                        StandardCopyOption.ATOMIC_MOVE);
            }
            while (outboxes.finalReports().size() < files) {
                if (!outboxes.awaitNews(LONGEST_SILENCE)) {
                    throw new IOException(
                            "FAILED: only " + outboxes.finalReports().size() + " of " + files + " files were answered");
                }
            }
            reports.putAll(outboxes.finalReports());
            return (System.nanoTime() - start) / 1e9;
        }
    }
}
