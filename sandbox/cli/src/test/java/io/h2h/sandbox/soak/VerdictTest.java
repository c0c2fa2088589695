package io.h2h.sandbox.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.PaymentFile;
import io.h2h.sandbox.swap.Release;
import io.h2h.sandbox.swap.Swap;
import io.h2h.sandbox.swap.Way;
import io.h2h.sandbox.traffic.Breaches;
import io.h2h.sandbox.traffic.SentFile;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class VerdictTest {
    private static final SoakPlan WHOLE = SoakPlan.whole(1, 2);
    private static final Release OLD = new Release("h2h-transform", "1.0.0", Path.of("old.jar"));
    private static final Release NEW = new Release("h2h-transform", "1.0.1", Path.of("new.jar"));
    private static final long QUIET_MS = 300;

    @Test
    void aWholeTimeWithinTheLimitIsThePause() {
        SoakResult result = judge(WHOLE, 999, NEW, 1);
        assertThat(result.lines()).contains("Longest pause: 999 ms, taken as the whole time; the limit is 1000 ms");
        assertThat(result.breaches()).isEmpty();
    }

    @Test
    void pastTheLimitTheExcessCountsAndIsNamed() {
        SoakResult result = judge(WHOLE, 1299, NEW, 1);
        assertThat(result.lines()).contains("Longest pause: 999 ms, taken as the excess; the limit is 1000 ms");
        assertThat(result.breaches()).isEmpty();
    }

    @Test
    void anExcessOfASecondFailsTheWholeSoakButNotTheShortForm() {
        assertThat(judge(WHOLE, 1300, NEW, 1).breaches()).containsExactly("The longest pause is 1000 ms");
        assertThat(judge(SoakPlan.brief(1), 1300, NEW, 1).breaches()).isEmpty();
    }

    @Test
    void anOldVersionThatStillServesIsABreach() {
        SoakResult result = judge(WHOLE, 400, OLD, 1);
        assertThat(result.swapsServed()).isZero();
        assertThat(result.breaches()).singleElement().asString().endsWith("traces name [h2h-transform/1.0.0]");
    }

    @Test
    void aRestartOfCamelIsABreach() {
        assertThat(judge(WHOLE, 400, NEW, 2).breaches()).containsExactly("The log shows 2 starts of the CamelContext");
    }

    private static SoakResult judge(SoakPlan plan, long witnessMs, Release served, int camelStarts) {
        SentFile quiet = file("quiet", 1);
        SentFile witness = file("witness", 12);
        Timeline.Done done = new Timeline.Done(
                new Swap(Way.UPGRADE, OLD, NEW, true),
                Instant.ofEpochSecond(10),
                Instant.ofEpochSecond(11),
                List.of(witness));
        return new Verdict(
                        plan,
                        new Timeline(Instant.EPOCH, done.from(), List.of(done)),
                        List.of(quiet, witness),
                        Map.of(
                                quiet.name(),
                                trace(quiet, QUIET_MS, OLD),
                                witness.name(),
                                trace(witness, witnessMs, served)),
                        new Breaches())
                .reach(2, camelStarts);
    }

    private static SentFile file(String stem, long second) {
        return new SentFile(
                stem,
                PaymentFile.CSV,
                new GeneratedPayments(second, 1, 0, GeneratedPayments.References.ASCENDING, LocalDate.EPOCH),
                Instant.ofEpochSecond(second),
                1);
    }

    private static FileTrace trace(SentFile file, long milliseconds, Release served) {
        return new FileTrace(
                "COMPLETED", 0, Set.of(served.origin()), 0, file.sentAt().plusMillis(milliseconds));
    }
}
