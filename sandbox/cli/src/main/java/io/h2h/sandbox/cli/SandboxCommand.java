package io.h2h.sandbox.cli;

import io.h2h.sandbox.Distribution;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.SandboxOptions;
import io.h2h.sandbox.partner.Keyring;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sandbox",
        description = "Start or stop a sandbox that keeps its data.",
        subcommands = {SandboxCommand.Start.class, SandboxCommand.Stop.class})
final class SandboxCommand {
    @Command(name = "start", description = "Start a new sandbox, or whatever has died in an existing one.")
    static final class Start implements Callable<Integer> {
        @Mixin
        SandboxOption dir = new SandboxOption();

        @Option(
                names = "--core-url",
                paramLabel = "URL",
                description = "A plain-HTTP FIXML endpoint, instead of the simulator.")
        @Nullable
        String coreUrl;

        @Option(names = "--schemas", paramLabel = "XSD_DIR", description = "XML schemas to install.")
        @Nullable
        Path schemas;

        @Option(names = "--nodes", paramLabel = "N", description = "Karaf nodes on the one database (default: 1).")
        @Nullable
        Integer nodes;

        @Option(names = "--heap", paramLabel = "SIZE", description = "Each node's largest heap, such as 256m.")
        @Nullable
        String heap;

        @Override
        public Integer call() throws IOException {
            Path xsdFolder = schemas == null ? null : Inputs.schemas(schemas);
            Distribution distribution = Distribution.current();
            SandboxOptions options = new SandboxOptions(nodes, heap, coreUrl, false, Keyring.KeyType.CURVE25519);
            Sandbox sandbox = Sandbox.prepare(dir.folder, options, Terminal::progress);
            if (nodes != null && nodes < sandbox.nodes().size()) {
                Terminal.progress("This sandbox keeps its " + sandbox.nodes().size() + " nodes");
            }
            sandbox.start(distribution);
            if (xsdFolder != null) {
                sandbox.installSchemas(xsdFolder);
            }
            Terminal.result("The sandbox is ready: " + sandbox.folder().resolve("sandbox.json"));
            if (sandbox.usesSimulator()) {
                Terminal.result("Simulator: " + sandbox.simulator().controlUrl() + ", ledger "
                        + sandbox.simulator().ledger());
            }
            return 0;
        }
    }

    @Command(name = "stop", description = "Stop a sandbox; its data stays.")
    static final class Stop implements Callable<Integer> {
        @Mixin
        SandboxOption dir = new SandboxOption();

        @Override
        public Integer call() throws IOException {
            dir.open().close();
            Terminal.result("The sandbox is stopped");
            return 0;
        }
    }
}
