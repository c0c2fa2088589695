package io.h2h.store.payment;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.report.PaymentResult;
import io.h2h.store.TestDatabase;
import io.h2h.store.Transaction;
import io.h2h.store.work.Claim;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random histories of one group against a core that never de-duplicates. The senders are careless: they ask for intents
 * on any payment, go on after losing their claim, and send whatever the store allows.
 */
class NeverTwiceTest {
    private static final int PAYMENTS = 16;
    private static final int HISTORIES = 6;
    private static final int STEPS = 80;
    private static final Problem WHY = new Problem(ErrorCode.FIN_001, "No.");
    private static final List<PaymentState> STOPS =
            List.of(PaymentState.SCHEDULED, PaymentState.AWAITING_CLEARING, PaymentState.HELD, PaymentState.REJECTED);

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    private int postingsSeen;
    private int refusalsSeen;
    private int lateOutcomesSeen;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void noPaymentIsPostedTwiceAndNoStateIsUntrue(long seed) {
        Random random = new Random(seed);
        for (int i = 0; i < HISTORIES; i++) {
            new History(random).play();
        }
        assertThat(List.of(postingsSeen, refusalsSeen, lateOutcomesSeen))
                .as("postings, refused moves and late outcomes in these histories")
                .doesNotContain(0);
    }

    private static final class Sender {
        private final StateMachine machine;
        private final Deque<Integer> toSend = new ArrayDeque<>();
        /** The outcome of its latest intent on each payment, offered again with every commit. */
        private final Map<Integer, Change> outcomes = new TreeMap<>();

        private Sender(Claim claim) {
            machine = new StateMachine(claim);
        }
    }

    private final class History {
        private final Random random;
        private final long fileId = store.receiveFile();
        private final List<Sender> senders = new ArrayList<>();
        private final int[] postings = new int[PAYMENTS];
        private final Map<Integer, PaymentState> finalAnswers = new HashMap<>();
        private GroupStates states;

        History(Random random) {
            this.random = random;
        }

        void play() {
            takeOver();
            StoredPayment payment = Payments.stored(Payments.of("R", "1", LocalDate.of(2027, 1, 4)));
            store.database()
                    .run(tx -> senders.get(0)
                            .machine
                            .insert(tx, 0, Collections.nCopies(PAYMENTS, payment), List.of(), true));
            for (int step = 0; step < STEPS; step++) {
                checkStatesAreTrue();
                act();
            }
            senders.forEach(sender -> commit(sender, List.of(), true));
            checkStatesAreTrue();
            finalAnswers.forEach((index, answer) ->
                    assertThat(states.get(index)).as("a known outcome is kept").isEqualTo(answer));
            checkJournalAndClearing();
            store.update("DELETE FROM work");
        }

        private void act() {
            Sender sender = senders.get(random.nextBoolean() ? senders.size() - 1 : random.nextInt(senders.size()));
            int index = random.nextInt(PAYMENTS);
            switch (random.nextInt(16)) {
                case 0 -> takeOver();
                case 1 -> commit(sender, List.of(new Change(index, STOPS.get(random.nextInt(4)), WHY, "")), true);
                case 2, 3 -> intendWithoutConfirmation(sender, index);
                case 4, 5 -> commit(sender, List.of(), random.nextBoolean());
                case 6, 7, 8, 9, 10 -> intend(sender, index);
                default -> send(sender);
            }
        }

        private void takeOver() {
            store.expireLeases();
            Sender sender = new Sender(store.claimPayments().orElseThrow());
            store.database().run(tx -> sender.machine.doubtLeftovers(tx, PaymentTables.states(tx, fileId)));
            senders.add(sender);
        }

        private void intend(Sender sender, int index) {
            if (commit(sender, List.of(Change.intent(index, "")), true)) {
                sender.outcomes.remove(index);
                sender.toSend.add(index);
            }
        }

        /** The sender never learns whether its commit went through, so it sends nothing and says so. */
        private void intendWithoutConfirmation(Sender sender, int index) {
            if (!sender.toSend.contains(index) && !sender.outcomes.containsKey(index)) {
                commit(sender, List.of(Change.intent(index, "")), random.nextBoolean());
                sender.outcomes.put(index, Change.outcome(index, new PostingOutcome.NotSent("unconfirmed"), true));
            }
        }

        private void send(Sender sender) {
            Integer index = sender.toSend.poll();
            if (index == null) {
                return;
            }
            PostingOutcome outcome = switch (random.nextInt(6)) {
                case 0 -> new PostingOutcome.Rejected(WHY);
                case 1, 2 -> new PostingOutcome.NotSent("refused");
                case 3 -> new PostingOutcome.InDoubt("timed out");
                default -> new PostingOutcome.Posted("T" + index);
            };
            if (outcome instanceof PostingOutcome.Posted
                    || (outcome instanceof PostingOutcome.InDoubt && random.nextBoolean())) {
                postings[index]++;
                postingsSeen++;
            }
            Change change = Change.outcome(index, outcome, index % 2 == 0);
            sender.outcomes.put(index, change);
            if (outcome instanceof PostingOutcome.Posted || outcome instanceof PostingOutcome.Rejected) {
                finalAnswers.put(index, change.state());
                lateOutcomesSeen += states.get(index) == PaymentState.IN_DOUBT ? 1 : 0;
            }
        }

        /** True if the store allowed the moves. */
        private boolean commit(Sender sender, List<Change> moves, boolean reachesDisk) {
            try (Transaction tx = store.database().begin()) {
                boolean held = sender.machine.record(tx, 0, List.copyOf(sender.outcomes.values()), moves);
                assertThat(held).isEqualTo(sender == senders.get(senders.size() - 1));
                if (reachesDisk) {
                    tx.commit();
                }
                return held;
            } catch (IllegalStateException refused) {
                refusalsSeen++;
                return false;
            }
        }

        private void checkStatesAreTrue() {
            states = store.database().call(tx -> PaymentTables.states(tx, fileId, 0));
            for (int i = 0; i < PAYMENTS; i++) {
                int index = i;
                PaymentState state = states.get(index);
                long onTheWay = senders.stream()
                        .flatMap(sender -> sender.toSend.stream())
                        .filter(queued -> queued == index)
                        .count();
                List<Long> allowed = switch (state) {
                    case POSTED, SETTLING -> List.of(1L);
                    case SENDING, IN_DOUBT -> List.of(0L, 1L);
                    default -> List.of(0L);
                };
                assertThat(postings[index] + onTheWay)
                        .as("postings made or on their way for payment %d, which is %s", index, state)
                        .isIn(allowed);
                assertThat(onTheWay == 0 || state.isOpenIntent()).isTrue();
            }
        }

        private void checkJournalAndClearing() {
            List<PaymentResult> results = store.database().call(tx -> PaymentTables.results(tx, fileId, 0));
            for (int index = 0; index < PAYMENTS; index++) {
                assertThat(results.get(index).status())
                        .isEqualTo(states.get(index).status());
            }
            List<BitSet> instructions = store.database()
                    .call(tx -> tx.list(
                            "SELECT payments FROM event_outbox WHERE clearing AND file_id = ?",
                            row -> BitSet.valueOf(row.getBytes(1)),
                            fileId));
            assertThat(instructions.stream()
                            .flatMapToInt(BitSet::stream)
                            .sorted()
                            .toArray())
                    .as("clearing is told once of each payment to another bank")
                    .isEqualTo(states.indexesWhere(PaymentState.SETTLING::equals));
        }
    }
}
