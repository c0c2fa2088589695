package io.h2h.core.partner;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.core.intake.Intake;
import io.h2h.core.step.Host;
import io.h2h.core.step.Purpose;
import io.h2h.core.step.StepExecutor;
import io.h2h.core.step.StepFailure;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.Phase;
import io.h2h.host.operator.CheckResult;
import io.h2h.host.operator.FileState;
import io.h2h.host.step.FileScope;
import io.h2h.store.file.Arrival;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.MessageIdentity;
import io.h2h.store.file.StoredContent;
import io.h2h.store.file.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/** A partner's dry runs. Each holds a database connection, so few run at once. */
final class DryRuns {
    private final Allowance running = new Allowance("dry runs", 2, 4);
    private final Host host;

    DryRuns(Host host) {
        this.host = host;
    }

    CheckResult check(
            ChannelConfig channel,
            String fileName,
            boolean sealed,
            InputStream content,
            Consumer<PaymentResult> payments) {
        Discretion.Work<CheckResult, IOException> run = () -> sealed
                ? checkSealed(channel, fileName, content, payments)
                : checkPlain(channel, fileName, content, payments);
        try {
            return running.<CheckResult, IOException>within(channel.partnerId(), () -> Discretion.guard(run));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private CheckResult checkPlain(
            ChannelConfig channel, String fileName, InputStream plain, Consumer<PaymentResult> payments) {
        return new Intake(host).check(channel.partnerId(), channel.messageType(), fileName, plain, payments);
    }

    /** A bad signature shows at the end of the decrypted stream, and so rejects the file as it would an upload. */
    private CheckResult checkSealed(
            ChannelConfig channel, String fileName, InputStream sealed, Consumer<PaymentResult> payments)
            throws IOException {
        StoredFile file = unstored(channel, fileName);
        FileScope scope = host.scopeOf(file);
        try (StepExecutor decryption = new StepExecutor(
                        host, file, scope, scope.profile().stepsOf(Phase.INTAKE).subList(0, 1), Purpose.DRY_RUN);
                InputStream plain = (InputStream) requireNonNull(decryption.call(0, decryption.newExchange(sealed)))) {
            return checkPlain(channel, fileName, plain, payments);
        } catch (RuntimeException e) {
            Problem problem = StepFailure.problemOf(e);
            if (problem.code().retryable()) {
                throw e;
            }
            return new CheckResult(problem, 0, Map.of());
        }
    }

    private StoredFile unstored(ChannelConfig channel, String fileName) {
        Instant now = host.clock().instant();
        String correlationId = UUID.randomUUID().toString();
        return new StoredFile(
                FileIds.next(now),
                new Arrival(
                        channel.partnerId(), channel.name(), channel.messageType(), "", fileName, correlationId, now),
                new StoredContent(0, 0),
                null,
                FileState.RECEIVED,
                MessageIdentity.UNKNOWN,
                null,
                List.of());
    }
}
