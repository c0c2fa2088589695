package io.h2h.sandbox.cli;

import io.h2h.sandbox.SandboxOptions;
import io.h2h.sandbox.soak.Soak;
import io.h2h.sandbox.soak.SoakPlan;
import io.h2h.sandbox.soak.SoakResult;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "soak", description = "Upgrade and roll back bundles while files flow, and check that none suffers.")
final class SoakCommand implements Callable<Integer> {
    private static final int DEFAULT_SWAPS = 100;

    @Option(names = "--swaps", paramLabel = "N", description = "An even number (default: " + DEFAULT_SWAPS + ").")
    @Nullable
    Integer swaps;

    @Option(names = "--short", description = "Each bundle up and back once; the pause is shown but has no limit.")
    boolean brief;

    @Option(names = "--seed", paramLabel = "N", description = "Of the generated files (default: ${DEFAULT-VALUE}).")
    long seed = 1;

    @Mixin
    Trial trial = new Trial();

    @Override
    public Integer call() throws IOException {
        if (brief && swaps != null) {
            throw new IllegalArgumentException("Give either --short or --swaps");
        }
        SoakPlan plan = brief ? SoakPlan.brief(seed) : SoakPlan.whole(seed, swaps == null ? DEFAULT_SWAPS : swaps);
        return trial.run(SandboxOptions.DEFAULTS, (sandbox, distribution) -> {
            SoakResult result = new Soak(sandbox, plan, Terminal::progress).run(distribution);
            return trial.conclude(result, result.lines(), result.breachCount());
        });
    }
}
