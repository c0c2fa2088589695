package io.h2h.sandbox.bench;

import io.h2h.sandbox.Distribution;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.SandboxOptions;
import io.h2h.sandbox.partner.Keyring;
import io.h2h.sandbox.partner.Partner;
import io.h2h.sandbox.system.ScratchFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What every scenario of the benchmark is given.
 *
 * @param heap the node's largest, such as {@code 256m}
 * @param xsdFolder ISO's schemas; with none, nothing is validated against them
 */
public record BenchSetup(String heap, @Nullable Path xsdFolder, long seed, Consumer<String> progress) {
    public static final List<String> SCHEMA_FILES = List.of("pain.001.001.03.xsd", ReportAudit.SCHEMA_FILE);

    /** One measurement on a started sandbox. */
    @FunctionalInterface
    interface Scenario<R> {
        R run(Sandbox sandbox, Partner partner) throws IOException;
    }

    /** Each scenario gets a new database and a new JVM, so that none gains or suffers from another. */
    <R> R inNewSandbox(Scenario<R> scenario) throws IOException {
        return inNewSandbox(Keyring.KeyType.RSA3072, scenario);
    }

    <R> R inNewSandbox(Keyring.KeyType keys, Scenario<R> scenario) throws IOException {
        return run(new SandboxOptions(1, heap, null, true, keys), scenario);
    }

    /** With the simulator in place of the in-process core. */
    <R> R withSimulator(Scenario<R> scenario) throws IOException {
        return run(new SandboxOptions(1, heap, null, false, Keyring.KeyType.RSA3072), scenario);
    }

    private <R> R run(SandboxOptions options, Scenario<R> scenario) throws IOException {
        try (ScratchFolder scratch = ScratchFolder.create();
                Sandbox sandbox = Sandbox.prepare(scratch.path().resolve("sandbox"), options, progress);
                Partner partner = sandbox.partner()) {
            sandbox.start(Distribution.current());
            if (xsdFolder != null) {
                sandbox.installSchemas(xsdFolder);
            }
            return scenario.run(sandbox, partner);
        }
    }
}
