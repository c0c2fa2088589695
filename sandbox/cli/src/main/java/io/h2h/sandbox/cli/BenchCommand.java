package io.h2h.sandbox.cli;

import static java.util.Objects.requireNonNull;

import io.h2h.sandbox.bench.BenchResult;
import io.h2h.sandbox.bench.BenchSetup;
import io.h2h.sandbox.bench.FormatBench;
import io.h2h.sandbox.bench.SpecEngine;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.Packing;
import io.h2h.sandbox.payments.PaymentFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "bench",
        description =
                "Time a real node, and check every result. With no format or count, every scenario, for about half an hour.",
        subcommands = {
            SmallFilesBenchCommand.class,
            IdleBenchCommand.class,
            SlowCoreBenchCommand.class,
            StartBenchCommand.class,
            RestBenchCommand.class,
            ConsoleBenchCommand.class,
            SoapBenchCommand.class,
            WebSocketBenchCommand.class,
            KafkaBenchCommand.class
        })
final class BenchCommand implements Callable<Integer> {
    private static final int MAX_COUNT = 5_000_000;

    @Option(
            names = "--format",
            split = ",",
            paramLabel = "FORMAT",
            description = "pain001, csv, xlsx, json, ndjson, fixed, mt101 or nacha (default: pain001,csv).")
    @Nullable
    List<PaymentFile> formats;

    @Option(names = "--pack", paramLabel = "none|gzip|zip", description = "Inside the encryption (default: none).")
    Packing packing = Packing.NONE;

    @Option(
            names = "--spec",
            paramLabel = "jolt|jsonata|xslt",
            description = "Read csv (the default), json or ndjson through a transform.")
    @Nullable
    SpecEngine spec;

    @Option(names = "--count", paramLabel = "N", description = "Payments in a file (default: ${DEFAULT-VALUE}).")
    int count = 100_000;

    @Option(names = "--runs", paramLabel = "N", description = "Timed files (default: ${DEFAULT-VALUE}).")
    int runs = 3;

    @Option(
            names = "--stored",
            paramLabel = "N",
            description = "Payments to fill the database with first (default: 0).")
    int stored;

    @Option(
            names = "--references",
            paramLabel = "ascending|random",
            description = "Their order in a file (default: ascending).")
    GeneratedPayments.References references = GeneratedPayments.References.ASCENDING;

    @Option(
            names = "--live-heap",
            description = "Force full collections, to see what the heap holds. Spoils the times.")
    boolean liveHeap;

    @Mixin
    BenchOptions options = new BenchOptions();

    @Spec
    CommandSpec command = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        if (command.commandLine().getParseResult().matchedOptions().stream()
                .allMatch(option -> isCommon(option.longestName()))) {
            return runSuite();
        }
        if (count < 1 || count > MAX_COUNT || runs < 1) {
            throw new IllegalArgumentException("--count must be from 1 to " + MAX_COUNT + ", and --runs at least 1");
        }
        List<PaymentFile> usual =
                spec == null ? List.of(PaymentFile.PAIN001, PaymentFile.CSV) : List.of(PaymentFile.CSV);
        List<PaymentFile> chosen = formats == null ? usual : formats;
        if (spec != null
                && !List.of(PaymentFile.CSV, PaymentFile.JSON, PaymentFile.NDJSON)
                        .containsAll(chosen)) {
            throw new IllegalArgumentException("--spec needs --format csv, json or ndjson");
        }
        BenchSetup setup = options.setup();
        for (PaymentFile format : chosen) {
            BenchResult result =
                    new FormatBench(format, packing, spec, count, runs, stored, references, liveHeap).run(setup);
            options.print(result, result.sentence());
        }
        return 0;
    }

    private boolean isCommon(String option) {
        return requireNonNull(command.mixins().get("options")).findOption(option) != null;
    }

    private int runSuite() throws IOException {
        Map<String, List<String>> given = new HashMap<>();
        command.commandLine()
                .getParseResult()
                .matchedOptions()
                .forEach(option -> given.put(
                        option.longestName(), option.arity().max() == 0 ? List.of() : option.originalStringValues()));
        int status = 0;
        for (String[] row : BenchSuite.rows(given)) {
            status = Math.max(status, Main.commandLine().execute(row));
        }
        return status;
    }
}
