package io.h2h.core.single;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.core.step.Host;
import io.h2h.host.operator.FileState;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.work.WorkQueue;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers stored requests once their files have come to rest, on whichever node that happens. */
final class Outcomes {
    static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private static final Logger LOG = LoggerFactory.getLogger(Outcomes.class);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(2);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(250);

    private final Host host;
    private final Map<Request, PaymentId> payments;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    @SuppressWarnings("FutureReturnValueIgnored") // Completing cannot fail.
    Outcomes(Host host, Map<Request, PaymentId> payments) {
        this.host = host;
        this.payments = payments;
        ended.completeOnTimeout(true, LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .thenRun(() -> payments.keySet().forEach(request -> answerUnread(request, null)));
    }

    /** The payments are stored, so whatever fails here, the workers will take them on. */
    void after(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException e) {
            LOG.warn("Single payments are left to the workers: {}", e.getMessage());
        }
    }

    /** Returns when all are answered. {@code onAnswering} runs just before the first answers go out. */
    void answer(Runnable onAnswering) {
        for (long pause = FIRST_PAUSE.toMillis();
                !ended.isDone();
                pause = Math.min(2 * pause, LONGEST_PAUSE.toMillis())) {
            Map<Long, List<Request>> open = payments.keySet().stream()
                    .filter(request -> !request.answers().outcome().isDone())
                    .collect(Collectors.groupingBy(request -> idOf(request).fileId()));
            after(() -> open.forEach((fileId, requests) -> answerIfAtRest(fileId, requests, onAnswering)));
            if (payments.keySet().stream()
                    .allMatch(request -> request.answers().outcome().isDone())) {
                ended.complete(true);
            } else {
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(pause));
            }
        }
    }

    private void answerIfAtRest(long fileId, List<Request> requests, Runnable onAnswering) {
        record Rest(List<PaymentResult> results, @Nullable Problem rejection) {}
        Optional<Rest> rest = host.database().apart(tx -> {
            StoredFile file = FileTable.find(tx, fileId).orElseThrow();
            // A wait is told only once the file is sure to get a report when it ends.
            boolean moving = EnumSet.of(FileState.RECEIVED, FileState.SCREENING, FileState.POSTING)
                            .contains(file.state())
                    && (SingleSubmissions.isAnsweredDirectly(file, host.clock())
                            || WorkQueue.waitOf(tx, fileId).isEmpty());
            return moving
                    ? Optional.empty()
                    : Optional.of(new Rest(Lists.newArrayList(PaymentTables.results(tx, fileId)), file.reason()));
        });
        rest.ifPresent(found -> {
            onAnswering.run();
            for (Request request : requests) {
                if (found.rejection() != null || found.results().isEmpty()) {
                    answerUnread(request, found.rejection());
                } else {
                    request.answers()
                            .outcome()
                            .complete(found.results().get(idOf(request).position()));
                }
            }
        });
    }

    private void answerUnread(Request request, @Nullable Problem rejection) {
        if (!request.answers().outcome().isDone()) {
            request.answers()
                    .outcome()
                    .complete(UnreadPayments.result(
                            host, idOf(request), request.payment(), host.clock().instant(), rejection));
        }
    }

    private PaymentId idOf(Request request) {
        return requireNonNull(payments.get(request));
    }
}
