package io.h2h.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.step.PaymentEntry;
import io.h2h.host.operator.EventBacklogs.Backlog;
import io.h2h.host.operator.Trace;
import io.h2h.host.step.Routing;
import io.h2h.store.TestDatabase;
import io.h2h.store.event.EventChannel;
import io.h2h.store.event.EventChannelTable;
import io.h2h.store.event.Outbox;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.Clearance;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.payment.StoredPayment;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RelaysTest {
    private static final String POSTED = "PAYMENT_POSTED";
    private static final String REJECTED = "PAYMENT_REJECTED";
    private static final Payment SUBMITTED = new Payment(
            2,
            "B1",
            "",
            "E2E",
            new Party("Acme GmbH", "DE02100100100006820101", "PBNKDEFF", "Berlin"),
            new Party("Zoë \"Z\"\n", "DE89370400440532013000", "COBADEFF", "Köln"),
            new BigDecimal("1.00"),
            "EUR",
            LocalDate.of(2027, 1, 4),
            "Rent",
            Map.of("purpose", "RENT"));

    @RegisterExtension
    final TestDatabase tables = new TestDatabase();

    private final ScriptedBroker broker = new ScriptedBroker();
    private final ScriptedBroker other = new ScriptedBroker();
    private final List<Relays> nodes = new ArrayList<>();

    @BeforeEach
    void createTables() {
        Relays.createTables(tables.database());
    }

    @AfterEach
    void stopNodes() {
        nodes.forEach(Relays::close);
    }

    @Test
    void aFilesEventsArriveInOrderWithThePaymentAsPosted() {
        define(channel("clearing", "one", "FILE_COMPLETED", POSTED, REJECTED));
        long file = postOwnBankOtherBankAndRejected();
        audit(file, "FILE_COMPLETED");

        startNode("a", Map.of("one", broker));
        until(() -> tables.count("event_outbox") == 0);

        assertThat(broker.all("code")).containsExactly(POSTED, POSTED, REJECTED, "FILE_COMPLETED");
        assertThat(broker.all("file")).containsOnly(FileIds.text(file));
        assertThat(broker.all("partner")).containsOnly("ACME");
        assertThat(broker.all("status")).startsWith("ACSC", "ACSP", "RJCT");
        assertThat(broker.all("clearing")).startsWith("false", "true", "false");
        JsonNode instruction = broker.received.get(1);
        assertThat(instruction.path("id").asText()).isEqualTo(PaymentEntry.id(FileIds.text(file), 1) + ":" + POSTED);
        assertThat(instruction.path("coreReference").asText()).isEqualTo("T2");
        assertThat(instruction.at("/payment/amount").textValue()).isEqualTo("12345678901234567.80");
        assertThat(instruction.at("/payment/creditor/name").asText())
                .isEqualTo(SUBMITTED.creditor().name());
        assertThat(instruction.at("/payment/debtor/account").asText()).isEqualTo("DE02100100100006820101");
        assertThat(instruction.at("/payment/details/purpose").asText()).isEqualTo("RENT");
        assertThat(broker.received.get(2).at("/reason/code").asText()).isEqualTo("SYS_006");
    }

    @Test
    void aRefusedEventHoldsUpOnlyItsOwnChannelAndIsRetriedAlone() {
        define(channel("down", "one", "A", "B"), channel("up", "two", "A", "B"));
        List.of("A", "A", "B", "A").forEach(code -> audit(AuditTrail.NO_FILE, code));
        broker.refusedCode = "B";

        startNode("a", Map.of("one", broker, "two", other));
        until(() -> backlog("down").waiting() == 2 && other.received.size() == 4);
        int refusals = broker.refusals.get();
        int sent = broker.received.size();
        until(() -> broker.refusals.get() > refusals + 1);

        assertThat(broker.received).hasSize(sent);
        assertThat(backlog("down").lastError()).isEqualTo("No room for B");
        assertThat(backlog("down").oldest()).isNotNull();
        stopNodes();
        broker.refusedCode = "";
        startNode("a", Map.of("one", broker));
        until(() ->
                backlog("down").waiting() == 0 && backlog("down").lastError().isEmpty());
        assertThat(broker.all("id").stream().distinct()).containsExactlyElementsOf(other.all("id"));
    }

    @Test
    void aFrozenRelayKeepsItsRowsUntilAnotherTakesOverAndSendsThemUnderTheSameIds() {
        EventChannel channel = channel("all", "one", POSTED);
        define(channel);
        postOwnBankOtherBankAndRejected();
        broker.acknowledgement = new CountDownLatch(1);
        // With nobody to renew its lease, as on a node that stands still.
        ChannelRelay frozen = new ChannelRelay(tables.database(), "frozen", channel, broker);
        frozen.start();
        try {
            until(() -> broker.received.size() == 2);
            assertThat(backlog("all").waiting()).isEqualTo(2);
            Lease rival = new Lease("all", "b");
            assertThat(tables.database().call(rival::take)).isFalse();

            startNode("b", Map.of("one", other));
            until(() -> backlog("all").waiting() == 0);

            assertThat(other.received).isEqualTo(broker.received);
            assertThat(backlog("all").node()).isEqualTo("b");
        } finally {
            frozen.stop();
        }
    }

    @Test
    void instructionsToClearingOutliveTheirChannelAndOtherEventsDoNot() {
        long early = postOwnBankOtherBankAndRejected();
        define(channel("clearing", "absent", POSTED, REJECTED));
        long late = postOwnBankOtherBankAndRejected();
        define();

        startNode("a", Map.of("one", broker));
        until(() -> tables.count("event_outbox WHERE NOT clearing") == 0);
        assertThat(backlog("").waiting()).isEqualTo(3);

        define(channel("analytics", "one", POSTED));
        tables.database().run(OutboxTable::sweep);
        assertThat(tables.count("event_outbox WHERE channel = 'analytics'")).isZero();
        assertThat(tables.database().call(Outbox::hasClearingChannel)).isFalse();

        define(channel("clearing", "one", POSTED, REJECTED));
        until(() -> tables.count("event_outbox") == 0);
        assertThat(broker.received)
                .filteredOn(event -> event.path("clearing").asBoolean())
                .extracting(event -> event.path("file").asText())
                .containsExactly(FileIds.text(early), FileIds.text(late));
        assertThat(broker.all("code")).containsOnly(POSTED);
    }

    @Test
    void anEventTellsOfItsOwnChangeAndClearingIsNotToldToPayWhatHasComeBack() {
        define(
                channel("books", "one", POSTED, "PAYMENT_RETURNED", "PAYMENT_SETTLED"),
                channel("clearing", "two", POSTED));
        long file = postOwnBankOtherBankAndRejected();
        tables.database().run(tx -> {
            Clearance clearance = new Clearance(tx, new OpenPayments.Group(file, 0, "ACME"));
            clearance.settle(1);
            clearance.giveBack(1, Problem.returned("AC04", "Closed."), "R1");
            clearance.save("a");
        });

        startNode("a", Map.of("one", broker, "two", other));
        until(() -> tables.count("event_outbox") == 0);

        assertThat(broker.all("code")).containsExactly(POSTED, POSTED, "PAYMENT_SETTLED", "PAYMENT_RETURNED");
        assertThat(broker.all("status")).containsExactly("ACSC", "ACSP", "ACSC", "RJCT");
        assertThat(other.all("coreReference")).containsExactly("T1");
    }

    private void startNode(String name, Map<String, ScriptedBroker> brokers) {
        Relays node = new Relays(tables.database(), name, type -> Optional.ofNullable(brokers.get(type)));
        nodes.add(node);
        node.start();
    }

    private long postOwnBankOtherBankAndRejected() {
        long file = tables.receiveFile();
        StateMachine machine = new StateMachine(tables.claimPayments().orElseThrow());
        Payment amended = SUBMITTED.withAmount(new BigDecimal("12345678901234567.80"), "EUR");
        StoredPayment stored = new StoredPayment(SUBMITTED, amended, new Routing("1", "2", false));
        List<Change> outcomes = List.of(
                Change.outcome(0, new PostingOutcome.Posted("T1"), true),
                Change.outcome(1, new PostingOutcome.Posted("T2"), false),
                Change.outcome(2, new PostingOutcome.Rejected(new Problem(ErrorCode.SYS_006, "No.")), true));
        tables.database().run(tx -> {
            machine.insert(tx, 0, Collections.nCopies(3, stored), List.of(), true);
            machine.move(
                    tx,
                    0,
                    IntStream.range(0, 3)
                            .mapToObj(i -> Change.intent(i, "core"))
                            .toList());
            machine.record(tx, 0, outcomes, List.of());
            tx.update("DELETE FROM work");
        });
        return file;
    }

    private void audit(long file, String code) {
        tables.database()
                .run(tx -> AuditTrail.add(tx, file, List.of(new Trace.Event(Instant.now(), "a", code, "", "", ""))));
    }

    private void define(EventChannel... channels) {
        tables.database().run(tx -> EventChannelTable.replace(tx, List.of(channels)));
    }

    private Backlog backlog(String name) {
        return tables.database().call(tx -> Backlogs.read(tx, type -> true)).stream()
                .filter(backlog -> backlog.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static EventChannel channel(String name, String type, String... codes) {
        return new EventChannel(name, type, List.of(codes), Settings.NONE);
    }

    private static void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(40)).until(condition);
    }
}
