package io.h2h.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.host.operator.ClearingNotices.Outcome;
import io.h2h.host.operator.FileState;
import io.h2h.host.step.Routing;
import io.h2h.host.testing.NamedNode;
import io.h2h.store.TestDatabase;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileTable;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.payment.StoredPayment;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Files in a real store whose payments are for 10.50 EUR each, brought to any state. */
abstract class PostedFiles {
    static final String DEBTOR = "DE02100100100006820101";

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    Books books;
    long file;
    StateMachine machine;

    @BeforeEach
    void open() {
        books = new Books(store.database(), new NamedNode("n1"));
    }

    /** A group for each text, and in it a payment for each letter of a state. Only {@code P} stays at this bank. */
    void post(String... groups) {
        file = store.receiveFile();
        machine = new StateMachine(store.claimPayments().orElseThrow());
        books.database().run(tx -> {
            FileTable.moveTo(tx, file, FileState.COMPLETED);
            int first = 0;
            for (String letters : groups) {
                insert(tx, first, letters);
                first += letters.length();
            }
        });
    }

    void endPosting() {
        store.update("DELETE FROM work");
    }

    String id(int position) {
        return new PaymentId(file, position).toString();
    }

    Notice settled(int position) {
        return Notice.of(column -> fields(position, "").getOrDefault(column, ""));
    }

    Notice returned(int position, String refund) {
        return Notice.of(column -> fields(position, refund).getOrDefault(column, ""));
    }

    Map<String, String> fields(int position, String refund) {
        Map<String, String> fields = new HashMap<>(
                Map.of("payment_id", id(position), "amount", "10.5", "currency", "EUR", "outcome", "SETTLED"));
        if (!refund.isEmpty()) {
            fields.putAll(Map.of("outcome", "RETURNED", "reason", "AC04", "refund_reference", refund));
        }
        return fields;
    }

    Outcome record(Notice... notices) {
        Recording recording = new Recording(books, "a test", null);
        recording.record(List.of(notices));
        return recording.finish(0);
    }

    String states() {
        List<String> groups = store.database()
                .call(tx -> tx.list(
                        "SELECT encode(states, 'escape') FROM group_state WHERE file_id = ? ORDER BY first_position",
                        row -> row.getString(1),
                        file));
        return String.join(" ", groups);
    }

    String audit(long fileId) {
        return store.database().call(tx -> AuditTrail.of(tx, fileId)).stream()
                .map(event -> event.event() + " " + event.detail())
                .collect(Collectors.joining("\n"));
    }

    static InputStream csv(String... lines) {
        return new ByteArrayInputStream(String.join("\n", lines).getBytes(UTF_8));
    }

    static Change posted(int index, String reference, boolean ownBank) {
        return Change.outcome(index, new PostingOutcome.Posted(reference), ownBank);
    }

    static StoredPayment payment(String debtor, String amount, boolean ownBank) {
        Payment payment = new Payment(
                2,
                "",
                "",
                "REF",
                new Party("Acme", debtor, "", ""),
                new Party("Ada", "DE89370400440532013000", "", ""),
                new BigDecimal(amount),
                "EUR",
                LocalDate.of(2027, 1, 4),
                "",
                Map.of());
        return new StoredPayment(payment, payment, new Routing("0006820101", ownBank ? "2" : "SETTLE", ownBank));
    }

    private void insert(Transaction tx, int first, String letters) {
        List<StoredPayment> payments = new ArrayList<>();
        List<Change> moves = new ArrayList<>();
        List<Change> outcomes = new ArrayList<>();
        for (int i = 0; i < letters.length(); i++) {
            char letter = letters.charAt(i);
            payments.add(payment(DEBTOR, "10.50", letter == 'P'));
            if (letter == 'X') {
                moves.add(new Change(i, PaymentState.REJECTED, new Problem(ErrorCode.FIN_001, ""), ""));
            } else if (letter != 'R') {
                moves.add(Change.intent(i, "core"));
            }
            if (letter == 'P' || letter == 'C') {
                outcomes.add(posted(i, "T" + (first + i), letter == 'P'));
            }
        }
        machine.insert(tx, first, payments, List.of(), true);
        machine.move(tx, first, moves);
        machine.record(tx, first, outcomes, List.of());
    }
}
