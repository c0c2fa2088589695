package io.h2h.flows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.h2h.api.step.PaymentEntry;
import io.h2h.flows.state.FlowTables;
import io.h2h.flows.state.Groups;
import io.h2h.flows.state.Records;
import io.h2h.host.config.Definition;
import io.h2h.host.config.Definitions;
import io.h2h.host.step.StepWaits;
import io.h2h.sandbox.postgres.LocalPostgres;
import io.h2h.store.Database;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGPoolingDataSource;

@SuppressWarnings("deprecation") // The driver's own pool is enough here.
class PaymentFlowTest {
    private static final List<Definition> FLOWS = new CopyOnWriteArrayList<>();
    private static final PGPoolingDataSource POOL = new PGPoolingDataSource();
    private static final String AGGREGATE =
            "steps: [aggregate: {correlationExpression: {%s}, %s, steps: [setHeader: {name: reason, simple:"
                    + " '${exchangeProperty.CamelAggregatedSize} by ${exchangeProperty.CamelAggregatedCompletedBy}'}, to: 'payment:hold']}]";
    private static LocalPostgres postgres;
    private static Workshop workshop;

    @BeforeAll
    static void start() throws IOException {
        postgres = LocalPostgres.throwaway();
        POOL.setDataSourceName("flows");
        POOL.setUrl(postgres.jdbcUrl());
        Database database = FlowTables.migrated(Database.open(POOL));
        workshop = new Workshop(() -> database, () -> null);
    }

    @AfterAll
    static void stop() throws IOException {
        workshop.close();
        POOL.close();
        postgres.close();
    }

    @Test
    void amountsAreComparedExactly() {
        assertThat(outcomes(host("steps: [filter: {simple: '${body[amount]} > 100'}]")
                        .screen("100.00", "100.01", "99.99")))
                .containsExactly("VAL_019", "ok", "VAL_019");
        assertThat(outcomes(host("steps: [filter: {simple: '${body[amount]} >= 100.5'}]")
                        .screen("100.00", "100.50")))
                .containsExactly("VAL_019", "ok");
        assertThat(outcomes(host("steps: [filter: {simple: '${body[amount]} == 100'}]")
                        .screen("100.00", "100.01")))
                .containsExactly("ok", "VAL_019");
        assertThat(outcomes(host("steps: [filter: {simple: '${body[amount]} > 99999999999999999'}]")
                        .screen("99999999999999999.01")))
                .containsExactly("ok");
    }

    @Test
    void aLimitOrAFailureHoldsThePaymentAndIsNamed() {
        String again = "\nroutes: [from: {uri: 'direct:a', steps: [%s]}]";
        String idle = again.formatted("removeHeader: x");
        Map.of(
                        "limits: {rounds: 5}\nsteps: [loop: {simple: '${body[amount]}', steps: [removeHeader: x]}]",
                        "'rounds'",
                        "steps: [loop: {doWhile: true, simple: '${body} != null', steps: [removeHeader: x]}]",
                        "'rounds' of 10000",
                        "limits: {rounds: 5}\nsteps: [dynamicRouter: {constant: 'direct:a'}]" + idle,
                        "'rounds'",
                        "limits: {recipients: 1}\nsteps: [recipientList: {constant: 'direct:a,direct:a'}]" + idle,
                        "'recipients'",
                        "limits: {delay: 5ms}\nsteps: [delay: {simple: '${body[amount]}'}]",
                        "'delay'",
                        "limits: {sortSize: 1}\nsteps: [sort: {constant: 'b,a'}]",
                        "'sortSize'",
                        "limits: {bodyBytes: 9}\nsteps: [marshal: {json: {}}]",
                        "'bodyBytes'",
                        "steps: [to: 'direct:a']" + again.formatted("to: 'direct:a'"),
                        "depth",
                        "steps: [filter: {simple: '${body[amout]} > 1'}]",
                        "no field 'amout'",
                        "steps: [setBody: {simple: '${body[narrative].class}'}]",
                        "is no object")
                .forEach(PaymentFlowTest::assertHeld);
    }

    @Test
    void aComputedAddressIsJudgedLikeAWrittenOne() {
        for (String pattern :
                List.of("toD: '${body}'", "recipientList: {simple: '${body}'}", "enrich: {simple: '${body}'}")) {
            for (String address :
                    List.of("mock:a", "direct:h2h-start", "http://unlisted.invalid/", "{{sys:user.dir}}")) {
                StandInHost host = host("steps: [setBody: {constant: '" + address + "'}, " + pattern + "]");
                assertThat(outcomes(host.screen("1"))).as(pattern + address).containsExactly("SYS_009");
            }
        }
    }

    @Test
    void aWireTapHasNoSayAndAFilterOnAFragmentLeavesThePaymentAlone() {
        StandInHost host = host(
                "steps: [wireTap: 'payment:reject', split: {constant: 'a,b', steps: [filter: {simple: '${body} == 1'}]}]");

        assertThat(outcomes(host.screen("1"))).containsExactly("ok");
        assertThat(host.notes()).singleElement().asString().contains("cannot reject");
    }

    @Test
    void aKeyBelongsToItsPaymentAndItsPartner() {
        Definition flow = flow("steps: [idempotentConsumer: {simple: '${body[amount]}', steps: [removeHeader: x]}]");
        StandInHost file = new StandInHost(workshop, flow);

        assertThat(outcomes(file.screen("1", "1", "2"))).containsExactly("ok", "VAL_019", "ok");
        forgetOutcomes();
        assertThat(outcomes(file.screen("1", "1", "2"))).containsExactly("ok", "VAL_019", "ok");
        assertThat(outcomes(new StandInHost(workshop, flow).screen("2"))).containsExactly("VAL_019");
        assertThat(outcomes(new StandInHost(workshop, flow, "GLOBEX").screen("2")))
                .containsExactly("ok");
    }

    @Test
    void paymentsWaitForTheirAggregationAndJoinItOnce() {
        Definition flow =
                flow(AGGREGATE.formatted("constant: a", "completionSizeExpression: {simple: '${body[amount]}'}"));
        StandInHost first = new StandInHost(workshop, flow);

        for (int restart = 0; restart < 3; restart++) {
            assertThatThrownBy(() -> first.screen("3", "3")).isInstanceOf(StepWaits.class);
            forgetOutcomes();
        }

        assertThat(awaitReasons(new StandInHost(workshop, flow), "3")).containsExactly("3 by size");
        assertThat(awaitReasons(first, "3", "3")).containsExactly("3 by size", "3 by size");
    }

    @Test
    void aGroupCompletesByPredicateTimeOutOrStop() {
        assertThat(awaitReasons(
                        host(AGGREGATE.formatted("constant: a", "completionPredicate: {simple: '${body.size} == 2'}")),
                        "1",
                        "2"))
                .containsOnly("2 by predicate");
        assertThat(awaitReasons(host(AGGREGATE.formatted("constant: a", "completionTimeout: 1")), "1"))
                .containsOnly("1 by timeout");

        StandInHost stopped =
                host(AGGREGATE.formatted("constant: a", "completionSize: 9, forceCompletionOnStop: true"));
        assertThatThrownBy(() -> stopped.screen("1")).isInstanceOf(StepWaits.class);
        completions(workshop).stop(Duration.ZERO);
        assertThat(awaitReasons(stopped, "1")).containsOnly("1 by stop");
    }

    @Test
    void aFullAggregatorMakesTheFileWaitAndLosesNothing() {
        StandInHost host = host("limits: {groups: 1, groupLife: 500ms}\n"
                + AGGREGATE.formatted("simple: '${body[id]}'", "completionSize: 2"));

        assertThatThrownBy(() -> host.screen("1", "2"))
                .isInstanceOf(StepWaits.class)
                .hasMessageContaining("'groups'");
        assertThat(awaitReasons(host, "1", "2")).containsExactly("1 by timeout", "1 by timeout");
    }

    @Test
    void anAggregateThatReachesAnotherAggregatorHoldsItsPayments() {
        String gather = "aggregate: {correlationExpression: {constant: a}, completionSize: 1, steps: [to: '%s']}";
        StandInHost host = host("steps: [" + gather.formatted("direct:again") + "]\n"
                + "routes: [from: {uri: 'direct:again', steps: [" + gather.formatted("payment:reject") + "]}]");

        assertThat(awaitReasons(host, "1")).containsExactly("The payment could not be checked.");
        assertThat(host.notes()).singleElement().asString().contains("cannot be aggregated again");
    }

    @Test
    void aFileThatWaitsKeepsItsVersionAndItsGroupWhenTheFlowChanges() {
        String pairs = AGGREGATE.formatted("constant: a", "completionSize: 2");
        Definition old = flow(pairs);
        StandInHost waiting = new StandInHost(workshop, old);
        assertThatThrownBy(() -> waiting.screen("1")).isInstanceOf(StepWaits.class);

        assertThat(awaitReasons(host(pairs), "1", "2")).containsOnly("2 by size");
        assertThat(awaitReasons(new StandInHost(workshop, old, "GLOBEX"), "1", "2"))
                .containsOnly("2 by size");
        assertThatThrownBy(() -> waiting.screen("1")).isInstanceOf(StepWaits.class);

        assertThat(awaitReasons(new StandInHost(workshop, old), "2")).containsOnly("2 by size");
        assertThat(awaitReasons(waiting, "1")).containsOnly("2 by size");
    }

    @Test
    void twoNodesFillTheSameGroups() {
        Definition flow = flow(AGGREGATE.formatted("constant: a", "completionSize: 5"));
        String[] amounts = Collections.nCopies(13, "1").toArray(String[]::new);
        try (Workshop other = new Workshop(workshop::database, () -> null)) {
            CompletableFuture<List<String>> there = CompletableFuture.supplyAsync(
                    () -> awaitReasons(completions(other), new StandInHost(other, flow), amounts));

            assertThat(awaitReasons(new StandInHost(workshop, flow), Arrays.copyOf(amounts, 12)))
                    .hasSize(12)
                    .containsOnly("5 by size");
            assertThat(there.join()).hasSize(13).containsOnly("5 by size");
        }
    }

    @Test
    void aChangeOfTheFlowEndsAGroupButANodeThatLagsDoesNot() {
        String yaml = AGGREGATE.formatted("constant: a", "completionSize: 2, forceCompletionOnStop: true");
        Definition flow = flow(yaml);
        StandInHost first = new StandInHost(workshop, flow);
        assertThatThrownBy(() -> first.screen("1")).isInstanceOf(StepWaits.class);

        workshop.database().run(tx -> Groups.closeOnStop(tx, Map.of("FLOW", flow.version() - 1)));
        assertThat(awaitReasons(new StandInHost(workshop, flow), "2")).containsOnly("2 by size");

        StandInHost last = new StandInHost(workshop, flow);
        assertThatThrownBy(() -> last.screen("3")).isInstanceOf(StepWaits.class);
        flow(yaml);
        assertThat(awaitReasons(last, "3")).containsOnly("1 by stop");
    }

    @Test
    void thePartnerReadsAReasonAsItWasWritten() {
        for (String reason : List.of("Prüfung, bitte", "Over 5% (see #3)", "100%", "a/b: c")) {
            assertThat(awaitReasons(host("steps: [to: 'payment:hold?reason=" + reason + "']"), "1"))
                    .containsExactly(reason);
        }
    }

    @Test
    void aConversionNeverCutsANumber() {
        assertThat(outcomes(host("steps: [setBody: {simple: '${body[amount]}'}, convertBodyTo: Integer]")
                        .screen("100.00", "100.50", "5000000000")))
                .containsExactly("ok", "SYS_009", "SYS_009");
    }

    @Test
    void aGroupThatCannotBeStoredHoldsUpNoOther() {
        // These completions have no node, so they fail on an event.
        StandInHost stuck = host("steps: [aggregate: {correlationExpression: {constant: a}, completionSize: 1,"
                + " steps: [to: 'event:publish?eventCode=FLOW_A']}]");
        assertThatThrownBy(() -> stuck.screen("1")).isInstanceOf(StepWaits.class);

        assertThat(awaitReasons(host(AGGREGATE.formatted("constant: a", "completionSize: 1")), "1"))
                .containsOnly("1 by size");
    }

    @Test
    void eachStepCountsItsMessagesAndFailures() {
        StandInHost host = host("steps: [validate: {id: counted1, simple: '${body[amount]} > 1'},"
                + " removeHeader: {id: counted2, name: x}]");
        host.screen("1", "2", "3");
        host.screen("4");

        assertThat(workshop.statistics().list())
                .filteredOn(step -> step.step().startsWith("counted"))
                .extracting(step -> step.messages() + " " + step.failures())
                .containsExactly("4 1", "3 0");
    }

    private static void assertHeld(String flow, String cause) {
        StandInHost host = host(flow);
        assertThat(host.screen("6").get(0).isHeld()).as(flow).isTrue();
        assertThat(host.notes()).as(flow).singleElement().asString().contains(cause);
    }

    /** As if the node had died just before each payment's last commit. */
    private static void forgetOutcomes() {
        workshop.database().run(tx -> tx.update("DELETE FROM flow_record WHERE deed = ?", Records.OUTCOME));
    }

    private static List<String> awaitReasons(StandInHost host, String... amounts) {
        return awaitReasons(completions(workshop), host, amounts);
    }

    private static List<String> awaitReasons(Completions completions, StandInHost host, String... amounts) {
        return Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .ignoreException(StepWaits.class)
                .until(
                        () -> {
                            completions.look();
                            return host.screen(amounts);
                        },
                        Objects::nonNull)
                .stream()
                .map(entry -> entry.problem().detail().replaceFirst("Line \\d+: ", ""))
                .toList();
    }

    private static Completions completions(Workshop node) {
        Definitions definitions = new Definitions() {
            @Override
            public List<Definition> current(Definition.Kind kind) {
                return List.of(Iterables.getLast(FLOWS));
            }

            @Override
            public Set<String> everNamed(Definition.Kind kind) {
                return Set.of("FLOW");
            }

            @Override
            public Optional<Definition> version(Definition.Kind kind, String name, int version) {
                return Optional.of(FLOWS.get(version - 1));
            }
        };
        return new Completions(node, definitions, null);
    }

    private static Definition flow(String yaml) {
        FLOWS.add(StandInHost.flow(FLOWS.size() + 1, yaml));
        return Iterables.getLast(FLOWS);
    }

    private static StandInHost host(String yaml) {
        return new StandInHost(workshop, flow(yaml));
    }

    private static List<String> outcomes(List<PaymentEntry> entries) {
        return entries.stream()
                .map(entry ->
                        entry.problem() == null ? "ok" : entry.problem().code().name())
                .toList();
    }
}
