package io.h2h.core.intake;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.format.PaymentSource;
import io.h2h.api.report.Status;
import io.h2h.api.step.PaymentGroup;
import io.h2h.core.step.FrozenGroup;
import io.h2h.core.step.Host;
import io.h2h.core.step.StepExecutor;
import io.h2h.core.step.StepFailure;
import io.h2h.core.step.Stopping;
import io.h2h.host.channel.Reception;
import io.h2h.host.config.Phase;
import io.h2h.host.step.FileScope;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.MessageIdentity;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.DuplicateKeys;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.payment.Tally;
import io.h2h.store.work.Claim;
import java.io.IOException;
import java.io.InputStream;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.camel.Exchange;

/**
 * One pass over one file, inside a transaction that the caller commits or rolls back. It returns only if the signature
 * and the totals are proven and the file is no duplicate.
 */
final class IntakePass {
    private final Host host;
    private final StoredFile file;
    private final FileScope scope;
    private final StepExecutor steps;
    private final Transaction tx;
    private final StateMachine payments;
    private final DuplicateKeys keys;
    private final GroupingSink sink;
    private final Consumer<PaymentGroup> observer;
    private int nextStep;

    IntakePass(
            Host host,
            StoredFile file,
            FileScope scope,
            StepExecutor steps,
            Transaction tx,
            Claim claim,
            Consumer<PaymentGroup> observer) {
        this.host = host;
        this.file = file;
        this.scope = scope;
        this.steps = steps;
        this.tx = tx;
        this.observer = observer;
        this.payments = new StateMachine(claim);
        this.keys = new DuplicateKeys(tx, scope.partner().id(), file.id());
        this.sink = new GroupingSink(file.textId(), scope.profile().batchSize(), host.threads(), this::storeGroup);
    }

    /** For a file as a partner sends it: the first step decrypts. Returns the key of its content. */
    UUID readSealed(InputStream sealed) {
        if (file.content().size() > Reception.MAX_FILE_BYTES) {
            throw new GatewayException(
                    ErrorCode.FILE_005, "The file is larger than " + Reception.MAX_FILE_BYTES + " bytes.");
        }
        Exchange exchange = steps.newExchange(sealed);
        if (!(steps.call(nextStep++, exchange) instanceof InputStream decrypted)) {
            throw steps.blame(0, new IllegalStateException("It left no stream"));
        }
        try (decrypted) {
            Plaintext content = new Plaintext(decrypted, failure -> steps.blame(0, failure));
            read(content, exchange);
            if (scope.signature().isEmpty()) {
                throw steps.blame(0, new IllegalStateException("It did not prove the signature"));
            }
            return conclude(content);
        } catch (IOException e) {
            throw steps.blame(0, e);
        }
    }

    /** For a dry run, whose steps leave decryption out. */
    void readPlain(InputStream plain) {
        Plaintext content = new Plaintext(plain, failure -> steps.blame(0, failure));
        read(content, steps.newExchange(content));
        conclude(content);
    }

    MessageIdentity message() {
        return sink.message();
    }

    ControlTotals totals() {
        return sink.totals();
    }

    private void read(Plaintext content, Exchange exchange) {
        exchange.getIn().setBody(content);
        try {
            readPayments(exchange);
        } catch (RuntimeException e) {
            ErrorCode code = StepFailure.problemOf(e).code();
            boolean aboutContent = code == ErrorCode.SYS_002
                    ? StepFailure.find(e, Stopping.class).isEmpty()
                    : !code.retryable();
            if (aboutContent && code != ErrorCode.FILE_005) {
                // Damage or a stranger's signature explains more than the nonsense that the reader made of it.
                content.readToEnd();
            }
            throw e;
        } finally {
            sink.quiesce();
        }
        if (!content.readToEnd()) {
            throw new GatewayException(ErrorCode.FILE_005, "The file goes on far past its last payment.");
        }
    }

    private void readPayments(Exchange exchange) {
        Object body = exchange.getIn().getBody();
        while (body instanceof InputStream && nextStep < steps.size()) {
            body = steps.call(nextStep++, exchange);
        }
        int reader = nextStep - 1;
        if (!(body instanceof PaymentSource source)) {
            throw steps.blame(
                    reader,
                    new IllegalStateException("It left neither payments nor a stream for a later step to read"));
        }
        try {
            source.readInto(sink);
        } catch (IOException | RuntimeException | Error e) {
            throw steps.blame(reader, e);
        }
        sink.finish();
    }

    private void storeGroup(PaymentGroup group) {
        Stopping.check(host);
        steps.pins().requireAllPresent();
        DuplicateCheck.Turn turn = new DuplicateCheck.Turn(keys, group);
        Exchange exchange = steps.newExchange(group);
        exchange.setProperty(DuplicateCheck.PROPERTY, turn);
        steps.callEach(nextStep, exchange);
        turn.take();
        FrozenGroup frozen = FrozenGroup.of(group, scope);
        boolean screened = scope.profile().stepsOf(Phase.SCREENING).isEmpty();
        payments.insert(tx, group.all().get(0).position(), frozen.payments(), frozen.verdicts(), screened);
        observer.accept(group);
    }

    private UUID conclude(Plaintext content) {
        totals().verify();
        UUID contentKey = content.contentKey();
        for (StoredFile earlier : FileTable.lockSameAs(
                tx, scope.partner().id(), contentKey, message().id())) {
            Tally tally = PaymentTables.tally(tx, earlier.id());
            if (tally.status() != Status.RJCT) {
                String what = message().id().isEmpty()
                                || !message().id().equals(earlier.message().id())
                        ? "Its content"
                        : "Its message id " + Problem.quote(message().id());
                throw new GatewayException(
                        ErrorCode.IDEM_001,
                        what + " is that of file " + earlier.textId() + " "
                                + Problem.quote(earlier.arrival().name()) + ", whose status is " + tally
                                + ". Nothing was paid again.");
            }
        }
        return contentKey;
    }
}
