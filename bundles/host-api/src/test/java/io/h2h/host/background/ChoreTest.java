package io.h2h.host.background;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ChoreTest {
    @Test
    void itRunsAgainAfterAFailure() throws InterruptedException {
        CountDownLatch runs = new CountDownLatch(2);
        Chore chore = new Chore("test", "Failing", Duration.ZERO, Duration.ofMillis(1), () -> {
            runs.countDown();
            throw new IllegalStateException("down");
        });
        try (chore) {
            assertThat(runs.await(1, TimeUnit.MINUTES)).isTrue();
        }
    }
}
