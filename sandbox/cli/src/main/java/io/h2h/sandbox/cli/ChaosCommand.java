package io.h2h.sandbox.cli;

import io.h2h.sandbox.SandboxOptions;
import io.h2h.sandbox.chaos.Chaos;
import io.h2h.sandbox.chaos.ChaosPlan;
import io.h2h.sandbox.chaos.ChaosResult;
import io.h2h.sandbox.chaos.Fault;
import io.h2h.sandbox.chaos.KafkaBroker;
import io.h2h.sandbox.chaos.Stage;
import io.h2h.sandbox.partner.Keyring;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "chaos",
        description = "Break two nodes and all around them under load, and check that no payment suffers.")
final class ChaosCommand implements Callable<Integer> {
    private static final int WHOLE_FAULTS = 200;
    private static final int WHOLE_PAYMENTS = 1_000_000;
    private static final int SHORT_PAYMENTS = 20_000;
    private static final SandboxOptions TWO_NODES =
            new SandboxOptions(2, "384m", null, false, Keyring.KeyType.CURVE25519);

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Of the faults and the files (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Option(names = "--faults", paramLabel = "N", description = "Default: " + WHOLE_FAULTS + ".")
    @Nullable
    Integer faults;

    @Option(names = "--payments", paramLabel = "N", description = "Default: " + WHOLE_PAYMENTS + ".")
    @Nullable
    Integer payments;

    @Option(names = "--short", description = "Each kind of fault once, and " + SHORT_PAYMENTS + " payments.")
    boolean brief;

    @Option(
            names = "--without-guard",
            description = "Make the sandbox's database forget doubts, to show that the check then fails.")
    boolean withoutGuard;

    @Mixin
    Trial trial = new Trial();

    @Override
    public Integer call() throws IOException {
        Optional<String> kafkaClassPath = KafkaBroker.classPath();
        Set<Fault> kinds = EnumSet.allOf(Fault.class);
        if (kafkaClassPath.isEmpty()) {
            Terminal.progress("Running without Kafka, which only a checkout has; events are not checked");
            kinds.remove(Fault.KAFKA_RESTART);
        }
        ChaosPlan plan = ChaosPlan.draw(
                seed,
                kinds,
                Objects.requireNonNullElse(faults, brief ? kinds.size() : WHOLE_FAULTS),
                Objects.requireNonNullElse(payments, brief ? SHORT_PAYMENTS : WHOLE_PAYMENTS));
        return trial.run(TWO_NODES, (sandbox, distribution) -> {
            try (Stage stage = new Stage(sandbox, distribution, kafkaClassPath)) {
                if (withoutGuard) {
                    stage.database().removeGuard();
                }
                ChaosResult result = new Chaos(stage, plan, Terminal::progress).run();
                return trial.conclude(result, result.lines(), result.breachCount());
            }
        });
    }
}
