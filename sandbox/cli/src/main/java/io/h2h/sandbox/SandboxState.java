package io.h2h.sandbox;

import io.h2h.sandbox.postgres.LocalPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a sandbox remembers between commands, beyond what {@code sandbox.json} tells its users.
 *
 * @param folder where it was made; its configuration holds absolute paths
 * @param externalCoreUrl null while the simulator or the in-process core serves
 * @param heap null for the distribution's own
 * @param configured the first configuration has been applied, and from then on it is the user's
 */
record SandboxState(
        String folder,
        int postgresPort,
        int simulatorPort,
        @Nullable String externalCoreUrl,
        boolean memoryCore,
        @Nullable String heap,
        List<NodePorts> nodes,
        boolean configured) {
    static final String FILE_NAME = "sandbox-state.json";

    static SandboxState fresh(Path folder, boolean memoryCore) throws IOException {
        return new SandboxState(
                folder.toString(),
                LocalPostgres.freePort(),
                LocalPostgres.freePort(),
                null,
                memoryCore,
                null,
                List.of(),
                false);
    }

    SandboxState with(SandboxOptions options) throws IOException {
        List<NodePorts> all = new ArrayList<>();
        for (NodePorts ports : nodes) {
            all.add(ports.completed());
        }
        while (all.size() < Objects.requireNonNullElse(options.nodes(), 1)) {
            all.add(NodePorts.free());
        }
        return new SandboxState(
                folder,
                postgresPort,
                simulatorPort,
                options.coreUrl() == null ? externalCoreUrl : options.coreUrl(),
                memoryCore,
                options.heap() == null ? heap : options.heap(),
                all,
                configured);
    }

    SandboxState afterConfiguration() {
        return new SandboxState(folder, postgresPort, simulatorPort, externalCoreUrl, memoryCore, heap, nodes, true);
    }
}
