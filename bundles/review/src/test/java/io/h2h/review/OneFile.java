package io.h2h.review;

import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.PostingControl;
import io.h2h.host.operator.Reviews;
import io.h2h.host.operator.Reviews.Finding;
import io.h2h.host.operator.Reviews.Result;
import io.h2h.host.step.Routing;
import io.h2h.host.testing.NamedNode;
import io.h2h.store.TestDatabase;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import io.h2h.store.node.NodeTable;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.payment.StoredPayment;
import io.h2h.store.work.Claim;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A file of four payments of 10.50 in two groups, claimed for posting. The second payment goes to another bank. */
abstract class OneFile {
    static final Problem WHY = new Problem(ErrorCode.VAL_016, "Too large.");

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    final ScriptedCore core = new ScriptedCore();
    final List<Finding> findings = new ArrayList<>();
    Desk desk;
    Reviews reviews;
    PostingControl control;
    long file;
    Claim claim;

    @BeforeEach
    void receive() {
        desk = new Desk(store.database(), new NamedNode("desk"), core, false);
        reviews = new PaymentReviews(desk);
        control = new PostingSwitches(desk);
        file = store.receiveFile();
        claim = store.claimPayments().orElseThrow();
        desk.database().run(tx -> {
            NodeTable.beat(tx, "node");
            FileTable.moveTo(tx, file, FileState.POSTING);
            new StateMachine(claim).insert(tx, 0, List.of(payment(true), payment(false)), List.of(), true);
            new StateMachine(claim).insert(tx, 2, List.of(payment(true), payment(true)), List.of(), true);
        });
    }

    String id(int position) {
        return new PaymentId(file, position).toString();
    }

    String fileId() {
        return FileIds.text(file);
    }

    void send(int... positions) {
        for (int position : positions) {
            move(position, Change.intent(position % 2, "core"));
        }
    }

    void hold(int position) {
        move(position, new Change(position % 2, PaymentState.HELD, WHY, ""));
    }

    /** The sender itself records the doubt. */
    void sendAndGiveUp(int... positions) {
        send(positions);
        giveUp(positions);
    }

    /** The first two payments, in batch B. */
    void sendInABatchAndGiveUp() {
        move(0, Change.intent(0, Change.intentNote("core", "B")));
        move(1, Change.intent(1, Change.intentNote("core", "B")));
        giveUp(0, 1);
    }

    private void giveUp(int... positions) {
        for (int position : positions) {
            store.database()
                    .run(tx -> new StateMachine(claim)
                            .record(
                                    tx,
                                    position / 2 * 2,
                                    List.of(Change.doubt(position % 2, "Timed out.")),
                                    List.of()));
        }
    }

    /** The sender falls silent, and another claim finds its intents. */
    void takeOver() {
        store.expireLeases();
        store.update("UPDATE node SET seen_at = seen_at - interval '1 min'");
        claim = store.claimPayments().orElseThrow();
        store.database().run(tx -> new StateMachine(claim).doubtLeftovers(tx, PaymentTables.states(tx, file)));
    }

    /** Moves all that has happened into the past. The core's longest processing time is five minutes. */
    void minutesPass(int minutes) {
        Map.of("payment_journal", "at", "node", "dead_at", "proposal", "proposed_at", "doubt_inquiry", "due_at")
                .forEach((table, column) -> store.update(
                        "UPDATE " + table + " SET " + column + " = " + column + " - ? * interval '1 min'", minutes));
    }

    void restoreDatabase() {
        store.update("UPDATE trusted_database_identity SET timeline = '000000FF'");
    }

    /** The states of the four payments. */
    String states() {
        return store.database().call(tx -> PaymentTables.states(tx, file)).stream()
                .map(group -> group.get(0) + " " + group.get(1))
                .collect(Collectors.joining(" "));
    }

    List<Result> results() {
        return findings.stream().map(Finding::result).toList();
    }

    String audit(long fileId) {
        return store.database().call(tx -> AuditTrail.of(tx, fileId)).stream()
                .map(event -> event.event() + " " + event.detail())
                .collect(Collectors.joining("\n"));
    }

    private void move(int position, Change change) {
        store.database().run(tx -> new StateMachine(claim).move(tx, position / 2 * 2, List.of(change)));
    }

    private static StoredPayment payment(boolean ownBank) {
        Party party = new Party("Acme GmbH", "DE02100100100006820101", "", "");
        Payment payment = new Payment(
                2, "", "", "REF", party, party, new BigDecimal("10.50"), "EUR", LocalDate.of(2027, 1, 4), "", Map.of());
        return new StoredPayment(payment, payment, new Routing("1", "2", ownBank));
    }
}
