package io.h2h.store.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.store.Database;
import io.h2h.store.TestDatabase;
import io.h2h.store.Transaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkQueueTest {
    private static final Problem WHY = new Problem(ErrorCode.SYS_002, "It broke.");
    private static final Duration LONG = Duration.ofHours(1);

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    @Test
    void workIsClaimedOnceAndOldestFirst() {
        long first = store.receiveFile();
        long second = store.receiveFile();
        assertThat(claim().fileId()).isEqualTo(first);
        assertThat(claim().fileId()).isEqualTo(second);
        assertThat(store.claimPayments()).isEmpty();
    }

    @Test
    void racingNodesShareTheWorkWithoutOverlap() {
        List<Long> files = Stream.generate(store::receiveFile).limit(40).toList();
        List<CompletableFuture<List<Long>>> nodes = Stream.generate(
                        () -> CompletableFuture.supplyAsync(this::claimAll, task -> new Thread(task).start()))
                .limit(4)
                .toList();
        assertThat(nodes.stream().flatMap(node -> node.join().stream())).containsExactlyInAnyOrderElementsOf(files);
    }

    @Test
    void aFilesReportsAreQueuedApartFromItsPayments() {
        long file = store.receiveFile();
        run(tx -> WorkQueue.add(tx, file, WorkKind.REPORTS));
        Claim payments = claim();
        run(tx -> WorkQueue.finish(tx, payments));
        assertThat(store.claimPayments()).isEmpty();
        assertThat(store.count("work WHERE kind = 'REPORTS' AND token IS NULL")).isOne();
    }

    @Test
    void aLapsedClaimIsTakenOverAndCanDoNothingMore() {
        Claim old = claimNewFile();
        store.expireLeases();
        Claim taker = claim();
        assertThatThrownBy(() -> run(tx -> WorkQueue.fence(tx, old))).isInstanceOf(ClaimLost.class);
        assertThatThrownBy(() -> run(tx -> WorkQueue.finish(tx, old))).isInstanceOf(ClaimLost.class);
        assertThatThrownBy(() -> release(old, Wait.NONE)).isInstanceOf(ClaimLost.class);
        run(tx -> assertThat(WorkQueue.holds(tx, taker)).isTrue());
    }

    @Test
    void aNodeDoesNotTakeOverWorkThatItIsStillDoing() {
        Claim mine = claimNewFile();
        store.expireLeases();
        run(tx -> assertThat(WorkQueue.claim(tx, WorkKind.POSTING, "node", List.of(mine), List.of()))
                .isEmpty());
        assertThat(store.claimPayments()).isPresent();
    }

    @Test
    void aPartnerThatIsPassedOverStillHasItsLapsedClaimsTakenOver() {
        Claim dead = claimNewFile();
        store.receiveFile();
        List<String> full = List.of(dead.partnerId());
        run(tx -> assertThat(WorkQueue.claim(tx, WorkKind.POSTING, "node", List.of(), full))
                .isEmpty());
        store.expireLeases();
        run(tx -> assertThat(WorkQueue.claim(tx, WorkKind.POSTING, "node", List.of(), full))
                .map(Claim::fileId)
                .contains(dead.fileId()));
    }

    @Test
    void aNewOwnerEndsTheLongTransactionThatAFrozenOneLeftOpen() {
        Claim old = claimNewFile();
        Transaction frozen = store.database().begin();
        WorkQueue.supersede(frozen, old);
        frozen.lock("keys");
        store.expireLeases();
        Claim taker = claim();
        run(tx -> {
            WorkQueue.supersede(tx, taker);
            tx.lock("keys");
        });
        assertThatThrownBy(() -> {
                    try (frozen) {
                        frozen.commit();
                    }
                })
                .isInstanceOf(GatewayException.class);
    }

    @Test
    void onlyTheHolderCanRenewALease() {
        Claim old = claimNewFile();
        store.expireLeases();
        claim();
        store.expireLeases();
        run(tx -> WorkQueue.renew(tx, List.of(old)));
        Claim holder = claim();
        store.expireLeases();
        run(tx -> WorkQueue.renew(tx, List.of(holder)));
        assertThat(store.claimPayments()).isEmpty();
    }

    @Test
    void aFencedTransactionHoldsOffATakeOverButNotARenewal() {
        Claim claim = claimNewFile();
        store.expireLeases();
        try (Transaction fenced = store.database().begin()) {
            WorkQueue.fence(fenced, claim);
            fenced.update("SELECT");
            assertThat(store.claimPayments()).isEmpty();
            run(tx -> WorkQueue.renew(tx, List.of(claim)));
        }
        assertThat(store.claimPayments()).isEmpty();
    }

    @Test
    void workThatComesInUnderAClaimSurvivesItsFinishAndItsWait() {
        Claim first = claimNewFile();
        run(tx -> WorkQueue.add(tx, first.fileId(), WorkKind.POSTING));
        assertThat(store.claimPayments()).isEmpty();
        run(tx -> WorkQueue.finish(tx, first));
        Claim second = claim();
        run(tx -> WorkQueue.add(tx, first.fileId(), WorkKind.POSTING));
        release(second, new Wait(Wait.Kind.BLOCKED, LONG, WHY, null));
        Claim third = claim();
        run(tx -> WorkQueue.finish(tx, third));
        assertThat(store.count("work")).isZero();
    }

    @Test
    void failuresAreCountedInARowAndForgottenOnProgress() {
        Wait failed = Wait.of(Wait.Kind.RETRY, Duration.ZERO, WHY);
        release(claimNewFile(), failed);
        release(claim(), failed);
        Claim third = claim();
        run(tx -> assertThat(WorkQueue.failures(tx, third)).isEqualTo(2));
        assertThat(third.lastWait()).isEqualTo(WHY);
        run(tx -> WorkQueue.progressed(tx, third));
        run(tx -> assertThat(WorkQueue.waitOf(tx, third.fileId())).isEmpty());
        release(third, failed);
        Claim fourth = claim();
        run(tx -> assertThat(WorkQueue.failures(tx, fourth)).isOne());
    }

    @Test
    void anArrivalWakesOnlyTheWorkThatMissesSomething() {
        Claim missing = claimNewFile();
        Claim resting = claimNewFile();
        release(missing, new Wait(Wait.Kind.BLOCKED, LONG, WHY, "step SCREEN"));
        release(resting, Wait.of(Wait.Kind.RETRY, LONG, WHY));
        assertThat(store.claimPayments()).isEmpty();
        run(tx -> assertThat(WorkQueue.waitOf(tx, resting.fileId())).contains(WHY));
        run(tx -> assertThat(WorkQueue.waitingByMissing(tx)).isEqualTo(Map.of("step SCREEN", 1L)));
        run(WorkQueue::wakeWaiting);
        assertThat(claimAll()).containsExactly(missing.fileId());
    }

    private List<Long> claimAll() {
        List<Long> files = new ArrayList<>();
        for (var next = store.claimPayments(); next.isPresent(); next = store.claimPayments()) {
            files.add(next.get().fileId());
        }
        return files;
    }

    private Claim claimNewFile() {
        store.receiveFile();
        return claim();
    }

    private Claim claim() {
        return store.claimPayments().orElseThrow();
    }

    private void release(Claim claim, Wait wait) {
        run(tx -> WorkQueue.release(tx, claim, wait));
    }

    private void run(Database.Task<RuntimeException> task) {
        store.database().run(task);
    }
}
