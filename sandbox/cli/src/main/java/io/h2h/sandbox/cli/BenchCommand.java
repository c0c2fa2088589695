package io.h2h.sandbox.cli;

import io.h2h.sandbox.Distribution;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.SandboxOptions;
import io.h2h.sandbox.partner.Keyring;
import io.h2h.sandbox.partner.Partner;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.payments.SandboxBank;
import io.h2h.sandbox.system.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "bench", description = "Time large files through a real node, and check every result.")
final class BenchCommand implements Callable<Integer> {
    private static final int MAX_COUNT = 5_000_000;
    private static final int MAX_WARM_UP_COUNT = 100_000;
    private static final int WARM_UP_FILES = 2;
    private static final int PROBE_COUNT = 200;
    private static final double BAD_PERCENT = 1;
    private static final double PROBE_BAD_PERCENT = 10;

    @Option(names = "--format", paramLabel = "pain001|csv", description = "Default: one after the other.")
    @Nullable
    PaymentFile format;

    @Option(names = "--count", paramLabel = "N", description = "Payments in a file (default: ${DEFAULT-VALUE}).")
    int count = 100_000;

    @Option(names = "--runs", paramLabel = "N", description = "Timed files (default: ${DEFAULT-VALUE}).")
    int runs = 3;

    @Option(names = "--heap", paramLabel = "SIZE", description = "The node's largest heap (default: ${DEFAULT-VALUE}).")
    String heap = "1g";

    @Option(names = "--schemas", paramLabel = "XSD_DIR", description = "ISO's schemas (default: xsd in H2H_CORPUS).")
    @Nullable
    Path schemas;

    @Option(
            names = "--references",
            paramLabel = "ascending|random",
            description = "Their order in a file (default: ascending).")
    GeneratedPayments.References references = GeneratedPayments.References.ASCENDING;

    @Option(names = "--seed", paramLabel = "N", description = "Of the generated payments (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Option(names = "--json", description = "Print one line of JSON for each format.")
    boolean json;

    @Override
    public Integer call() throws IOException {
        if (count < 1 || count > MAX_COUNT || runs < 1) {
            throw new IllegalArgumentException("--count must be from 1 to " + MAX_COUNT + ", and --runs at least 1");
        }
        Path xsdFolder = xsdFolder();
        if (xsdFolder == null) {
            Terminal.progress(
                    "WARNING: XSD VALIDATION IS OFF, so this is a lighter job. Name ISO's schemas with --schemas.");
        }
        for (PaymentFile each : format == null ? List.of(PaymentFile.values()) : List.of(format)) {
            BenchResult result = measure(each, xsdFolder);
            Terminal.result(json ? Json.MAPPER.writeValueAsString(result) : result.sentence());
        }
        return 0;
    }

    private @Nullable Path xsdFolder() throws IOException {
        String corpus = System.getenv().getOrDefault("H2H_CORPUS", "");
        if (schemas == null && (corpus.isEmpty() || !Files.isDirectory(Path.of(corpus, "xsd")))) {
            return null;
        }
        Path folder = Inputs.schemas(schemas == null ? Path.of(corpus, "xsd") : schemas);
        Inputs.file(folder.resolve("pain.001.001.03.xsd"));
        Inputs.file(folder.resolve(ReportAudit.SCHEMA_FILE));
        return folder;
    }

    /** Each format gets a new database and a new JVM, so that neither gains or suffers from the other. */
    private BenchResult measure(PaymentFile fileFormat, @Nullable Path xsdFolder) throws IOException {
        SandboxOptions options = new SandboxOptions(1, heap, null, true, Keyring.KeyType.RSA3072);
        try (ScratchFolder scratch = ScratchFolder.create();
                Sandbox sandbox = Sandbox.prepare(scratch.path().resolve("sandbox"), options, Terminal::progress);
                Partner partner = sandbox.partner()) {
            sandbox.start(Distribution.current());
            if (xsdFolder != null) {
                sandbox.installSchemas(xsdFolder);
            }
            BenchRig rig = new BenchRig(sandbox, partner, fileFormat, new ReportAudit(xsdFolder));
            Random seeds = new Random(seed);
            rig.probeDuplicates(payments(seeds, PROBE_COUNT, PROBE_BAD_PERCENT));
            for (int i = 1; i <= WARM_UP_FILES; i++) {
                rig.time("warm-up " + i, payments(seeds, Math.min(count, MAX_WARM_UP_COUNT), BAD_PERCENT));
            }
            List<BenchRig.Timing> timings = new ArrayList<>();
            for (int i = 1; i <= runs; i++) {
                timings.add(rig.time("run " + i, payments(seeds, count, BAD_PERCENT)));
            }
            return BenchResult.of(fileFormat, count, heap, references, xsdFolder != null, timings);
        }
    }

    private GeneratedPayments payments(Random seeds, int size, double badPercent) {
        return new GeneratedPayments(seeds.nextLong(), size, badPercent, references, SandboxBank.today());
    }
}
