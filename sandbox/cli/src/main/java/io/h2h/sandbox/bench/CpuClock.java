package io.h2h.sandbox.bench;

import io.h2h.sandbox.Sandbox;
import java.io.IOException;
import java.time.Duration;

/** The processor time that a sandbox's gateway and database have used. */
record CpuClock(Sandbox sandbox) {
    double jvmSeconds() throws IOException {
        return sandbox.runningNode().daemon().process().map(CpuClock::seconds).orElse(0.0);
    }

    /** Of the processes that still run. */
    double databaseSeconds() throws IOException {
        return sandbox.postgres().process().stream()
                .flatMap(ProcessHandle::descendants)
                .mapToDouble(CpuClock::seconds)
                .sum();
    }

    private static double seconds(ProcessHandle process) {
        return process.info().totalCpuDuration().orElse(Duration.ZERO).toMillis() / 1e3;
    }
}
