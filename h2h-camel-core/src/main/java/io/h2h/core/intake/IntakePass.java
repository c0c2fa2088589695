package io.h2h.core.intake;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.format.PaymentSource;
import io.h2h.core.single.SingleLines;
import io.h2h.core.step.Host;
import io.h2h.core.step.StepExecutor;
import io.h2h.core.step.StepFailure;
import io.h2h.core.step.Stopping;
import io.h2h.host.channel.Reception;
import io.h2h.host.config.RequiredSteps;
import io.h2h.host.step.FileParts;
import io.h2h.host.step.FileScope;
import io.h2h.store.file.MessageIdentity;
import io.h2h.store.file.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.UUID;
import org.apache.camel.Exchange;

/** One pass over one file. It returns only if the signature and the totals are proven. */
final class IntakePass {
    private static final long READ_AHEAD_FROM = 128 * 1024;

    private final Host host;
    private final StoredFile file;
    private final FileScope scope;
    private final StepExecutor steps;
    private final PaymentSteps paymentSteps;
    private GroupingSink sink;

    IntakePass(Host host, StoredFile file, FileScope scope, StepExecutor steps, Destination destination) {
        this.host = host;
        this.file = file;
        this.scope = scope;
        this.steps = steps;
        this.paymentSteps = new PaymentSteps(host, scope, steps, destination);
        this.sink = new GroupingSink(file.textId(), scope.profile().batchSize(), host.threads(), paymentSteps::check);
    }

    /** For a file as a partner sends it: the first step decrypts. Returns the key of its content. */
    UUID readSealed(InputStream sealed) {
        if (file.content().size() > Reception.MAX_FILE_BYTES) {
            throw new GatewayException(
                    ErrorCode.FILE_005, "The file is larger than " + Reception.MAX_FILE_BYTES + " bytes.");
        }
        Exchange exchange = steps.newExchange(sealed);
        if (!(steps.call(0, exchange) instanceof InputStream decrypted)) {
            throw steps.blame(0, new IllegalStateException("It left no stream"));
        }

        KeyedContent content = new KeyedContent(decrypted);
        try (decrypted;
                InputStream source =
                        file.content().size() > READ_AHEAD_FROM ? new ReadAhead(content, host.threads()) : content) {
            read(source, 1, exchange);
            if (scope.signature().isEmpty()) {
                throw steps.blame(0, new IllegalStateException("It did not prove the signature"));
            }
            return conclude(content);
        } catch (IOException e) {
            throw steps.blame(0, e);
        }
    }

    /**
     * For a file of single payments, which need no signature and no reader.
     *
     * @param oneByOne a step's refusal then rejects one payment, not the file
     */
    UUID readSinglePayments(InputStream stored, boolean oneByOne) {
        sink = new GroupingSink(
                file.textId(), oneByOne ? 1 : scope.profile().batchSize(), host.threads(), paymentSteps::check);
        sink.identify(MessageIdentity.SINGLE_PAYMENTS.name(), "");
        paymentSteps.startAt(steps.indexOf(RequiredSteps.READ) + 1);
        if (oneByOne) {
            paymentSteps.confineRefusals();
        }
        LocalDate receivedOn =
                LocalDate.ofInstant(file.arrival().receivedAt(), scope.bank().timeZone());
        KeyedContent content = new KeyedContent(stored);
        try {
            SingleLines.read(content, payment -> sink.accept(payment.toPayment(receivedOn)));
            sink.finish();
        } catch (RuntimeException e) {
            sink.abandon();
            throw e;
        }
        return conclude(content);
    }

    /** For a dry run, whose steps leave decryption out. */
    UUID readPlain(InputStream plain) {
        KeyedContent content = new KeyedContent(plain);
        read(content, 0, steps.newExchange(content));
        return conclude(content);
    }

    MessageIdentity message() {
        return sink.message();
    }

    ControlTotals totals() {
        return sink.totals();
    }

    private void read(InputStream source, int firstStep, Exchange exchange) {
        Plaintext content = new Plaintext(steps.attribute(0, source));
        exchange.getIn().setBody(content);
        try {
            readFrom(firstStep, exchange);
            sink.finish();
        } catch (RuntimeException e) {
            sink.abandon();
            ErrorCode code = StepFailure.problemOf(e).code();
            boolean aboutContent = code == ErrorCode.SYS_002
                    ? StepFailure.find(e, Stopping.class).isEmpty() && !StepFailure.isHang(e)
                    : !code.retryable();
            if (aboutContent && code != ErrorCode.FILE_005) {
                // Damage or a stranger's signature explains more than the nonsense that the reader made of it.
                steps.guard(0, content::readToEnd);
            }
            throw e;
        }
        if (!steps.guard(0, content::readToEnd)) {
            throw new GatewayException(ErrorCode.FILE_005, "The file goes on far past its last payment.");
        }
    }

    /** Runs the file steps from one on, and then the reader. */
    private void readFrom(int first, Exchange exchange) {
        Object body = exchange.getIn().getBody();
        int next = first;
        while (body instanceof InputStream && next < steps.size()) {
            Object before = body;
            body = steps.call(next++, exchange);
            if (body != before && body instanceof InputStream wrapped) {
                body = steps.attribute(next - 1, wrapped);
                exchange.getIn().setBody(body);
            }
        }
        int reader = next - 1;
        if (body instanceof FileParts parts) {
            steps.guard(reader, () -> {
                parts.readEach(new PartReader(steps, reader, sink, part -> readFrom(reader + 1, part)));
                return true;
            });
            return;
        }
        paymentSteps.startAt(next);
        if (!(body instanceof PaymentSource source)) {
            throw steps.blame(
                    reader,
                    new IllegalStateException("It left neither payments nor a stream for a later step to read"));
        }
        steps.guard(reader, () -> {
            source.readInto(sink);
            return true;
        });
    }

    private UUID conclude(KeyedContent content) {
        totals().verify();
        return scope.unpackedKey().orElseGet(content::key);
    }
}
