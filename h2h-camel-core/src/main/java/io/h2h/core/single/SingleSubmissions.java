package io.h2h.core.single;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.core.intake.FileReception;
import io.h2h.core.step.Host;
import io.h2h.core.step.StepFailure;
import io.h2h.host.channel.SinglePayment;
import io.h2h.host.channel.SinglePayments;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.store.file.StoredFile;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers each channel's single payments into files. A payment that finds its channel idle goes at once and alone; those
 * that arrive meanwhile share the next file, and so its commits.
 */
public final class SingleSubmissions implements SinglePayments {
    private static final int MAX_KEY_LENGTH = 255;
    private static final int MAX_WAITING = 5_000;
    private static final int MAX_PER_FILE = 1_000;
    private static final int FILES_AT_ONCE = 2;
    /** A file that takes longer no longer keeps the next from being stored. */
    private static final Duration PATIENCE = Duration.ofMillis(100);

    private final Host host;
    private final LongConsumer hurry;
    private final Map<List<String>, Line> lines = new ConcurrentHashMap<>();
    /** Each holds a connection, and the workers need theirs. */
    private final Semaphore storing = new Semaphore(4, true);

    /** {@code hurry} takes a stored file as far as it can go now. */
    public SingleSubmissions(Host host, LongConsumer hurry) {
        this.host = host;
        this.hurry = hurry;
    }

    /** Whether a file's callers are surely still waiting for its outcome, so that it needs no report. */
    public static boolean isAnsweredDirectly(StoredFile file, Clock clock) {
        return file.holdsSinglePayments()
                && clock.instant().isBefore(file.arrival().receivedAt().plus(Outcomes.LONGEST_WAIT.dividedBy(2)));
    }

    @Override
    public Submission submit(ChannelConfig channel, String key, SinglePayment payment, @Nullable String correlationId) {
        if (key.isEmpty() || key.length() > MAX_KEY_LENGTH || key.chars().anyMatch(Character::isISOControl)) {
            throw new GatewayException(
                    ErrorCode.FILE_001, "An idempotency key has 1 to " + MAX_KEY_LENGTH + " printable characters.");
        }
        profileOf(channel);
        Request request =
                Request.of(key, payment, FileReception.wellFormed(correlationId).orElse(null));
        lines.computeIfAbsent(
                        List.of(channel.partnerId(), channel.name(), channel.messageType()),
                        unused -> new Line(channel))
                .add(request);
        return request.answers();
    }

    private IntegrationProfile profileOf(ChannelConfig channel) {
        return host.config()
                .currentProfile(channel.partnerId(), channel.messageType())
                .filter(IntegrationProfile::singlePayments)
                .orElseThrow(() -> new GatewayException(ErrorCode.SEC_010, "Your profile allows no single payments."));
    }

    /** The payments that wait on one channel. */
    private final class Line {
        private final ChannelConfig channel;
        private final Queue<Request> waiting = new ArrayDeque<>();
        private int underWay;

        Line(ChannelConfig channel) {
            this.channel = channel;
        }

        synchronized void add(Request request) {
            if (waiting.size() == MAX_WAITING || host.stopping().getAsBoolean()) {
                throw new GatewayException(ErrorCode.SYS_007, "No more payments can be taken just now.");
            }
            waiting.add(request);
            startNext();
        }

        private void startNext() {
            if (underWay < FILES_AT_ONCE && !waiting.isEmpty()) {
                List<Request> requests = Stream.generate(waiting::remove)
                        .limit(Math.min(waiting.size(), MAX_PER_FILE))
                        .toList();
                underWay++;
                host.threads().execute(() -> send(requests));
            }
        }

        private synchronized void makeWay() {
            underWay--;
            startNext();
        }

        @SuppressWarnings("FutureReturnValueIgnored") // Making way cannot fail.
        private void send(List<Request> requests) {
            CompletableFuture<Boolean> passed = new CompletableFuture<>();
            passed.thenRun(this::makeWay);
            try {
                SingleFile stored = store(requests);
                passed.completeOnTimeout(true, PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
                Outcomes outcomes = new Outcomes(host, stored.payments());
                stored.newFile().ifPresent(id -> outcomes.after(() -> hurry.accept(id)));
                outcomes.answer(() -> passed.complete(true));
            } catch (IOException | RuntimeException e) {
                Problem problem = StepFailure.problemOf(e);
                requests.forEach(request -> request.fail(new GatewayException(problem.code(), problem.detail(), e)));
            } finally {
                passed.complete(true);
            }
        }

        private SingleFile store(List<Request> requests) throws IOException {
            storing.acquireUninterruptibly();
            try {
                return SingleFile.store(host, channel, profileOf(channel), requests);
            } finally {
                storing.release();
            }
        }
    }
}
