package io.h2h.core.step;

import static java.util.Objects.requireNonNull;

import io.h2h.api.ExchangeProperties;
import io.h2h.api.Headers;
import io.h2h.api.step.RouteStep;
import io.h2h.core.registry.Missing;
import io.h2h.core.registry.Pins;
import io.h2h.core.registry.Selection;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.Trace;
import io.h2h.host.step.FileScope;
import io.h2h.store.file.Arrival;
import io.h2h.store.file.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/**
 * The only caller of steps. One instance serves one phase of one file: it pins the phase's steps, gives each its
 * context, names the one that fails, and gathers the audit events that the phase commits with its result.
 */
public final class StepExecutor implements AutoCloseable {
    private final Host host;
    private final StoredFile file;
    private final FileScope scope;
    private final List<RouteStep> steps;

    private final Watchdog watchdog;
    private volatile int reading = -1;
    private final Pins pins;
    private final List<PinnedStep> pinned = new ArrayList<>();
    private final PhaseTrail trail;
    private final AtomicReference<String> fileName;

    /** Throws {@link Missing} unless all the steps are installed. */
    public StepExecutor(Host host, StoredFile file, FileScope scope, List<RouteStep> steps, Purpose purpose) {
        this.host = host;
        this.file = file;
        this.scope = scope;
        this.steps = steps;
        this.trail = new PhaseTrail(host);
        this.fileName = new AtomicReference<>(file.arrival().name());
        this.watchdog =
                new Watchdog(host.threads(), host.stepLimit(), scope.partner().id());
        this.pins = new Pins(
                host.registry(), new Selection(scope.partner().id(), file.stepVersions(), purpose.rehearsed()));
        PinnedStep.Shared shared =
                new PinnedStep.Shared(host, file, scope, purpose, pins, watchdog, trail, fileName, new AtomicBoolean());
        try {
            steps.forEach(step -> pinned.add(new PinnedStep(shared, step)));
        } catch (RuntimeException e) {
            pins.close();
            throw e;
        }
    }

    public int size() {
        return steps.size();
    }

    /** -1 if the phase has no such step. */
    public int indexOf(String code) {
        return steps.stream().map(RouteStep::code).toList().indexOf(code);
    }

    public Pins pins() {
        return pins;
    }

    public Exchange newExchange(Object body) {
        Exchange exchange = new DefaultExchange(host.camel());
        describe(exchange, file);
        exchange.setProperty(ExchangeProperties.PROFILE, scope.profile());
        exchange.setProperty(ExchangeProperties.STEPS, steps);
        exchange.setProperty(ExchangeProperties.MAX_RETRIES, scope.profile().maxRetries());
        exchange.getIn().setBody(body);
        return exchange;
    }

    /** Sets the headers and properties that say whose file an exchange is about. */
    public static void describe(Exchange exchange, StoredFile file) {
        Arrival arrival = file.arrival();
        exchange.getIn().setHeader(Headers.CORRELATION_ID, arrival.correlationId());
        exchange.getIn().setHeader(Headers.PARTNER_ID, arrival.partnerId());
        exchange.getIn().setHeader(Headers.MESSAGE_TYPE, arrival.messageType());
        exchange.getIn().setHeader(Headers.BATCH_ID, file.textId());
        exchange.getIn().setHeader(Headers.IDEMPOTENCY_KEY, arrival.claim());
        exchange.setProperty(ExchangeProperties.CORRELATION_ID, arrival.correlationId());
        exchange.setProperty(ExchangeProperties.PARTNER_ID, arrival.partnerId());
        exchange.setProperty(ExchangeProperties.MESSAGE_TYPE, arrival.messageType());
    }

    /** Calls one step, and returns the body that it left. */
    public @Nullable Object call(int index, Exchange exchange) {
        PinnedStep context = pinned.get(index);
        context.meter().called();
        exchange.setProperty(ExchangeProperties.STEP_INDEX, index);
        exchange.setProperty(ExchangeProperties.CURRENT_STEP, steps.get(index));
        exchange.setProperty(ExchangeProperties.CONTEXT, context);
        exchange.setProperty(FileScope.PROPERTY, scope);
        exchange.setProperty(Pins.PROPERTY, pins);
        try {
            guard(index, () -> {
                context.offer().service(Processor.class).process(exchange);
                if (exchange.getException() != null) {
                    throw exchange.getException();
                }
                return true;
            });
        } catch (StepFailure e) {
            exchange.setProperty(ExchangeProperties.FAILED_STEP, context.code());
            if (Boolean.TRUE.equals(exchange.getProperty(ExchangeProperties.MANUAL_REVIEW))
                    || Boolean.FALSE.equals(exchange.getProperty(ExchangeProperties.RETRYABLE))) {
                e.markForReview();
            }
            throw e;
        }
        trail.called(context);
        return exchange.getMessage().getBody();
    }

    /** Runs code that a step handed on, such as its reader, as that step's: under the time limit, and named if it fails. */
    public <T> T guard(int index, Callable<T> code) {
        long start = System.nanoTime();
        try {
            return watchdog.run(pinned.get(index).offer(), code);
        } catch (ExecutionException e) {
            throw blame(index, requireNonNull(e.getCause()));
        } catch (Watchdog.Hung e) {
            int stream = reading;
            throw blame(stream >= 0 && stream < index ? stream : index, e);
        } finally {
            pinned.get(index).meter().ranSince(start);
        }
    }

    /** From now on the steps take this for the file's name: they are reading a file inside it. */
    public void enterPart(String name) {
        fileName.set(name);
    }

    /** Says that guarded code is getting on. */
    public void signOfLife() {
        watchdog.signOfLife();
    }

    /** A step's stream, which is read later by another step, but whose failures and hangs are still its own. */
    public BlockStream attribute(int index, InputStream stream) {
        return new AttributedStream(index, stream);
    }

    /** Calls the steps from one index up to another on a body that none of them may replace. */
    public void callEach(int from, int to, Exchange exchange) {
        Object body = exchange.getIn().getBody();
        for (int index = from; index < to; index++) {
            if (call(index, exchange) != body) {
                throw blame(
                        index,
                        new IllegalStateException(
                                "It replaced the payments; a step may only amend, reject or hold them"));
            }
        }
    }

    /** Names a step as the cause of a failure, unless one is named already. */
    public StepFailure blame(int index, Throwable failure) {
        PinnedStep context = pinned.get(index);
        return StepFailure.find(failure, StepFailure.class).orElseGet(() -> {
            if (!(failure instanceof Stopping || failure instanceof Postponed)) {
                context.meter().failed();
            }
            return new StepFailure(context.code(), context.offer().origin(), failure);
        });
    }

    /** What steps have published so far, for a phase that commits group by group. Each is given once. */
    public List<Trace.Event> takePublished() {
        return trail.takePublished();
    }

    /** An event for each step that has run, but for the one that failed, and the steps' notes. Each is given once. */
    public List<Trace.Event> takeEvents(@Nullable Throwable failure) {
        String failed = Optional.ofNullable(failure)
                .flatMap(cause -> StepFailure.find(cause, StepFailure.class))
                .map(StepFailure::step)
                .orElse("");
        List<Trace.Event> events = trail.take(
                pinned.stream().filter(step -> !step.code().equals(failed)).toList(), pins.all());
        List<Trace.Event> published = trail.takePublished();
        // A failed intake is rolled back, whereas what a failed posting has done stands.
        if (failure == null || file.state() != FileState.RECEIVED) {
            events.addAll(published);
        }
        return events;
    }

    @Override
    public void close() {
        pins.close();
    }

    private final class AttributedStream extends BlockStream {
        private final int index;
        private final InputStream stream;

        AttributedStream(int index, InputStream stream) {
            this.index = index;
            this.stream = stream;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
            int outer = reading;
            reading = index;
            long start = System.nanoTime();
            try {
                return stream.read(bytes, offset, length);
            } catch (IOException | RuntimeException | Error e) {
                throw blame(index, e);
            } finally {
                pinned.get(index).meter().ranSince(start);
                reading = outer;
                signOfLife();
            }
        }
    }
}
