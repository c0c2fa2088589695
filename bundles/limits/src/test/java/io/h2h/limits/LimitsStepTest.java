package io.h2h.limits;

import static io.h2h.limits.Acme.TODAY;
import static io.h2h.limits.Acme.euros;
import static io.h2h.limits.Acme.verdicts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.reflect.Reflection;
import com.google.common.util.concurrent.Futures;
import io.h2h.api.ExchangeProperties;
import io.h2h.api.Payment;
import io.h2h.api.Settings;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.api.step.StepContext;
import io.h2h.host.operator.FileState;
import io.h2h.host.step.StepWaits;
import io.h2h.store.TestDatabase;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.MessageIdentity;
import io.h2h.store.payment.Cancelling;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.payment.StoredPayment;
import io.h2h.store.work.Claim;
import io.h2h.store.work.WorkKind;
import io.h2h.store.work.WorkQueue;
import io.h2h.testkit.SamplePayments;
import io.h2h.testkit.StepRun;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsStepTest {
    private static final String DAILY = "per=day currency=EUR amount=100";

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    private final Map<String, Object> settings = new HashMap<>();
    private LimitsStep step;

    @BeforeEach
    void start() {
        step = new LimitsStep(store.database());
    }

    @Test
    void aPaymentAtItsLimitPassesAndARejectionBeatsAHold() throws Exception {
        agree("per=payment currency=EUR amount=10 action=hold", "per=payment currency=EUR amount=20");
        Payment dollars = euros(1).withAmount(new BigDecimal("99"), "USD");

        assertThat(send(euros(10), euros(11), euros(21), dollars)).containsExactly("ok", "VAL_016", "VAL_014", "ok");
        settings.put("otherCurrencies", "reject");
        assertThat(send(dollars)).containsExactly("VAL_008");
    }

    @Test
    void aDayFillsInOrderAndPastDatesCountForToday() throws Exception {
        agree(DAILY);

        assertThat(send(euros(60), euros(50), euros(30))).containsExactly("ok", "VAL_024", "ok");
        assertThat(send(
                        euros(11).withValueDate(TODAY.minusDays(1)),
                        euros(100).withValueDate(TODAY.plusDays(1)),
                        euros(10)))
                .containsExactly("VAL_024", "ok", "ok");
        assertThat(use()).containsExactly("EUR  3 100.00 of 100 reject");
    }

    @Test
    void accountsAndCountsHaveLimitsOfTheirOwn() throws Exception {
        agree(DAILY + " account=each", "per=day count=2 action=hold");
        Payment second = euros(100).withParties(Acme.SECOND, SamplePayments.CREDITOR);

        assertThat(send(euros(99), second, second, euros(1))).containsExactly("ok", "ok", "VAL_024", "VAL_016");
        assertThat(use()).contains("EUR " + Acme.SECOND.account() + " 1 100.00 of 100 reject", "  3 null of null hold");
    }

    @Test
    void aCancelledPaymentGivesItsShareBack() throws Exception {
        agree(DAILY);
        Claim first = receive(2, euros(70), euros(30));
        freeze(first, screen(first, 0, UnaryOperator.identity()));
        assertThat(send(euros(1))).containsExactly("VAL_024");

        store.database().run(tx -> new Cancelling(tx, first.fileId(), "node", "").ofPayment(0, 1));

        assertThat(send(euros(31), euros(30))).containsExactly("VAL_024", "ok");
        store.database().run(tx -> new Cancelling(tx, first.fileId(), "node", "").ofFile());
        assertThat(use()).containsExactly("EUR  1 30.00 of 100 reject");
    }

    @Test
    void aGroupIsCountedOnceAndByWhatWasFrozenWhoeverScreensItAgain() throws Exception {
        agree(DAILY);
        Claim file = receive(1, euros(80));
        screen(file, 0, payment -> euros(90));
        List<PaymentEntry> afterCrash = screen(file, 0, UnaryOperator.identity());
        screen(file, 0, payment -> euros(5));

        assertThat(verdicts(afterCrash)).containsExactly("ok");
        assertThat(send(euros(21))).containsExactly("VAL_024");
        freeze(file, afterCrash);
        screen(file, 0, payment -> euros(5));
        assertThat(send(euros(21), euros(20))).containsExactly("VAL_024", "ok");
    }

    @Test
    void aFileIsJudgedWholeAndAsAmended() throws Exception {
        agree("per=file currency=EUR amount=100");
        assertThat(send(euros(50), euros(50))).containsOnly("ok");
        Claim file = receive(1, euros(10), euros(10), euros(10));
        UnaryOperator<Payment> raise = payment -> euros(34);

        for (int first : List.of(0, 1, 2)) {
            assertThatThrownBy(() -> screen(file, first, raise)).isInstanceOf(StepWaits.class);
        }
        for (int first : List.of(0, 1, 2)) {
            List<PaymentEntry> group = screen(file, first, raise);
            assertThat(group.get(0).problem().detail())
                    .endsWith("the file comes to EUR 102.00, above the limit of 100.");
            freeze(file, group);
        }
        assertThat(use()).containsExactly("EUR  2 100.00 of null ");
    }

    @Test
    void singlePaymentsAreFilesOfTheirOwnAndShareTheDay() throws Exception {
        agree("per=file currency=EUR amount=60", DAILY);
        Claim file = receive(4, euros(61), euros(50), euros(50), euros(1));
        store.database().run(tx -> FileTable.identify(tx, file.fileId(), MessageIdentity.SINGLE_PAYMENTS));

        assertThat(verdicts(screen(file, 0, UnaryOperator.identity())))
                .containsExactly("VAL_024", "ok", "ok", "VAL_024");
    }

    @Test
    void racingNodesNeverPassADaysLimitAndLeaveNoneOfItUnused() throws Exception {
        agree(DAILY);
        int nodes = 4;
        CyclicBarrier together = new CyclicBarrier(nodes);
        List<Callable<Integer>> work = new ArrayList<>();
        int days = 15;
        for (int node = 0; node < nodes; node++) {
            LimitsStep own = new LimitsStep(store.database());
            List<Claim> files = IntStream.range(0, days)
                    .mapToObj(day -> euros(20).withValueDate(TODAY.plusDays(day)))
                    .map(payment -> receive(2, payment, payment))
                    .toList();
            work.add(() -> {
                int passed = 0;
                for (Claim file : files) {
                    together.await(1, TimeUnit.MINUTES);
                    passed += Collections.frequency(verdicts(screen(own, file, 0, UnaryOperator.identity())), "ok");
                }
                return passed;
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(nodes);
        List<Future<Integer>> passed = threads.invokeAll(work);
        threads.shutdown();

        assertThat(passed.stream().mapToInt(Futures::getUnchecked).sum()).isEqualTo(5 * days);
        assertThat(store.count("limit_use WHERE amount = 100 AND payments = 5")).isEqualTo(days);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "per=week count=1 | per",
                "count=1 | per",
                "per=day | amount",
                "per=day amount=5 | currency",
                "per=day currency=EURO amount=5 | currency",
                "per=day currency=EUR amount=50.000 | amount",
                "per=day currency=EUR amount=50,000 | amount",
                "per=day currency=EUR amount=-1 | amount",
                "per=payment count=1 | count",
                "per=day count=1 acton=hold | acton"
            })
    void aBadLimitIsRefusedByNumberAndName(String limit, String key) {
        assertThatThrownBy(() -> agree(DAILY, limit)).hasMessageStartingWith("'limits' number 2: '" + key + "'");
    }

    private void agree(String... limits) {
        settings.put(
                "limits",
                Stream.of(limits)
                        .map(Splitter.on(' ').withKeyValueSeparator('=')::split)
                        .toList());
        step.check(new Settings(settings));
    }

    private List<String> send(Payment... payments) throws Exception {
        Claim file = receive(payments.length, payments);
        List<PaymentEntry> group = screen(file, 0, UnaryOperator.identity());
        freeze(file, group);
        return verdicts(group);
    }

    private Claim receive(int groupSize, Payment... payments) {
        long id = store.receiveFile();
        return store.database().call(tx -> {
            Claim claim = WorkQueue.claim(tx, WorkKind.POSTING, "node", id).orElseThrow();
            FileTable.moveTo(tx, id, FileState.SCREENING);
            List<StoredPayment> stored = Stream.of(payments)
                    .map(payment -> new StoredPayment(payment, payment, null))
                    .toList();
            for (int first = 0; first < payments.length; first += groupSize) {
                new StateMachine(claim).insert(tx, first, stored.subList(first, first + groupSize), List.of(), false);
            }
            return claim;
        });
    }

    private List<PaymentEntry> screen(Claim file, int first, UnaryOperator<Payment> amendment) throws Exception {
        return screen(step, file, first, amendment);
    }

    private List<PaymentEntry> screen(LimitsStep node, Claim file, int first, UnaryOperator<Payment> amendment)
            throws Exception {
        String id = FileIds.text(file.fileId());
        List<PaymentEntry> entries = new ArrayList<>();
        for (StoredPayment stored : store.database().call(tx -> PaymentTables.payments(tx, file.fileId(), first))) {
            PaymentEntry entry = new PaymentEntry(id, first + entries.size(), stored.submitted());
            entry.amend(amendment.apply(stored.submitted()));
            entries.add(entry);
        }
        StepRun run = Acme.run(settings);
        StepContext ofFile = Reflection.newProxy(
                StepContext.class,
                (proxy, method, arguments) -> method.getName().equals("fileId") ? id : method.invoke(run, arguments));
        run.call(
                exchange -> {
                    exchange.setProperty(ExchangeProperties.CONTEXT, ofFile);
                    node.process(exchange);
                },
                new PaymentGroup(entries));
        return entries;
    }

    private void freeze(Claim file, List<PaymentEntry> group) {
        List<StoredPayment> payments = group.stream()
                .map(entry -> new StoredPayment(entry.submitted(), entry.payment(), null))
                .toList();
        List<Change> changes = IntStream.range(0, group.size())
                .mapToObj(index -> Change.verdict(index, group.get(index)))
                .filter(Objects::nonNull)
                .toList();
        store.database()
                .run(tx -> new StateMachine(file).freeze(tx, group.get(0).position(), payments, changes));
    }

    private List<String> use() {
        return DailyUse.of(LimitTables.in(store.database()), Acme.partner(settings), TODAY).stream()
                .map(use -> use.currency() + " " + use.account() + " " + use.count() + " " + use.amount() + " of "
                        + use.maxAmount() + " " + use.action())
                .toList();
    }
}
