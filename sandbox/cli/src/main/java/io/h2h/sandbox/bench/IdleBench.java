package io.h2h.sandbox.bench;

import io.h2h.sandbox.partner.Keyring;
import io.h2h.sandbox.system.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;

/** What partners cost that send nothing. Each has a directory that is watched and polled. */
public record IdleBench(int partners) {
    /** For the compiler and the check of the new keys to end. */
    private static final Duration SETTLING = Duration.ofSeconds(35);
    /** Two of the default intervals between polls. */
    private static final Duration WATCHED = Duration.ofSeconds(60);

    /** In percent of one core. */
    public record Result(int partners, double jvmPercent, double databasePercent) {
        public String sentence() {
            return String.format(
                    Locale.ROOT,
                    "%,d idle partners: the gateway uses %.2f%% of a core, the database %.2f%%",
                    partners,
                    jvmPercent,
                    databasePercent);
        }
    }

    public Result run(BenchSetup setup) throws IOException {
        return setup.inNewSandbox(Keyring.KeyType.CURVE25519, (sandbox, unused) -> {
            InProcessCore.await(sandbox.runningNode());
            try (PartnerCrowd crowd = new PartnerCrowd(sandbox)) {
                crowd.enrol(partners);
            }
            Waiting.pause(SETTLING.toMillis());
            CpuClock cpu = new CpuClock(sandbox);
            double jvm = cpu.jvmSeconds();
            double database = cpu.databaseSeconds();
            Waiting.pause(WATCHED.toMillis());
            return new Result(partners, percent(cpu.jvmSeconds() - jvm), percent(cpu.databaseSeconds() - database));
        });
    }

    private static double percent(double seconds) {
        return Math.round(1e4 * seconds / WATCHED.toSeconds()) / 1e2;
    }
}
