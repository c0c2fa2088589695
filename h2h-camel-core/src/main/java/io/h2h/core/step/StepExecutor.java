package io.h2h.core.step;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import io.h2h.api.ExchangeProperties;
import io.h2h.api.Headers;
import io.h2h.api.Settings;
import io.h2h.api.step.RouteStep;
import io.h2h.api.step.StepContext;
import io.h2h.core.meter.StepMeter;
import io.h2h.core.registry.Kind;
import io.h2h.core.registry.Missing;
import io.h2h.core.registry.Offer;
import io.h2h.core.registry.Pins;
import io.h2h.core.registry.Selection;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.Trace;
import io.h2h.host.step.FileScope;
import io.h2h.host.step.LongCall;
import io.h2h.host.step.PhaseEvents;
import io.h2h.store.file.Arrival;
import io.h2h.store.file.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import javax.xml.validation.Schema;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/**
 * The only caller of steps. One instance serves one phase of one file: it pins the phase's steps, gives each its
 * context, names the one that fails, and gathers the audit events that the phase commits with its result.
 */
public final class StepExecutor implements AutoCloseable {
    private static final int MAX_NOTES = 200;
    private static final int MAX_PUBLISHED = 10_000;

    private final Host host;
    private final StoredFile file;
    private final FileScope scope;
    private final List<RouteStep> steps;
    private final Purpose purpose;
    private final Watchdog watchdog;
    private volatile int reading = -1;
    private final Pins pins;
    private final List<Context> contexts = new ArrayList<>();
    private final List<Trace.Event> notes = new ArrayList<>();
    private final List<Trace.Event> published = new ArrayList<>();
    private final Set<Offer> named = new HashSet<>();
    private volatile boolean schemasEnforced;
    private volatile @Nullable String partName;

    /** Throws {@link Missing} unless all the steps are installed. */
    public StepExecutor(Host host, StoredFile file, FileScope scope, List<RouteStep> steps, Purpose purpose) {
        this.host = host;
        this.file = file;
        this.scope = scope;
        this.steps = steps;
        this.purpose = purpose;
        this.watchdog =
                new Watchdog(host.threads(), host.stepLimit(), scope.partner().id());
        this.pins = new Pins(
                host.registry(), new Selection(scope.partner().id(), file.stepVersions(), purpose.rehearsed()));
        try {
            steps.forEach(step -> contexts.add(new Context(step, pins.pin(Kind.STEP, step.code()))));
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
        Context context = contexts.get(index);
        context.meter.called();
        exchange.setProperty(ExchangeProperties.STEP_INDEX, index);
        exchange.setProperty(ExchangeProperties.CURRENT_STEP, context.step);
        exchange.setProperty(ExchangeProperties.CONTEXT, context);
        exchange.setProperty(FileScope.PROPERTY, scope);
        exchange.setProperty(Pins.PROPERTY, pins);
        try {
            guard(index, () -> {
                context.offer.service(Processor.class).process(exchange);
                if (exchange.getException() != null) {
                    throw exchange.getException();
                }
                return true;
            });
        } catch (StepFailure e) {
            exchange.setProperty(ExchangeProperties.FAILED_STEP, context.step.code());
            if (Boolean.TRUE.equals(exchange.getProperty(ExchangeProperties.MANUAL_REVIEW))
                    || Boolean.FALSE.equals(exchange.getProperty(ExchangeProperties.RETRYABLE))) {
                e.markForReview();
            }
            throw e;
        }
        context.called();
        return exchange.getMessage().getBody();
    }

    /** Runs code that a step handed on, such as its reader, as that step's: under the time limit, and named if it fails. */
    public <T> T guard(int index, Callable<T> code) {
        long start = System.nanoTime();
        try {
            return watchdog.run(contexts.get(index).offer, code);
        } catch (ExecutionException e) {
            throw blame(index, requireNonNull(e.getCause()));
        } catch (Watchdog.Hung e) {
            int stream = reading;
            throw blame(stream >= 0 && stream < index ? stream : index, e);
        } finally {
            contexts.get(index).meter.ranSince(start);
        }
    }

    /** From now on the steps take this for the file's name: they are reading a file inside it. */
    public void enterPart(String name) {
        partName = name;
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
        Context context = contexts.get(index);
        return StepFailure.find(failure, StepFailure.class).orElseGet(() -> {
            if (!(failure instanceof Stopping || failure instanceof Postponed)) {
                context.meter.failed();
            }
            return new StepFailure(context.step.code(), context.offer.origin(), failure);
        });
    }

    /** What steps have published so far, for a phase that commits group by group. Each is given once. */
    public synchronized List<Trace.Event> takePublished() {
        List<Trace.Event> taken = List.copyOf(published);
        published.clear();
        return taken;
    }

    /** An event for each step that has run, but for the one that failed, and the steps' notes. Each is given once. */
    public synchronized List<Trace.Event> takeEvents(@Nullable Throwable failure) {
        Optional<StepFailure> failed =
                failure == null ? Optional.empty() : StepFailure.find(failure, StepFailure.class);
        List<Trace.Event> events = new ArrayList<>();
        for (Context context : contexts) {
            if (context.firstCall != null
                    && failed.filter(f -> f.step().equals(context.step.code())).isEmpty()) {
                events.add(context.event(
                        context.firstCall, "STEP_OK", context.calls == 1 ? "" : context.calls + " groups"));
            }
            context.firstCall = null;
            context.calls = 0;
        }
        for (Offer extension : pins.all()) {
            if (extension.kind() != Kind.STEP && named.add(extension)) {
                events.add(new Trace.Event(
                        host.clock().instant(),
                        host.node(),
                        "EXTENSION_USED",
                        extension.kind().describe(extension.name()),
                        extension.origin(),
                        ""));
            }
        }
        events.addAll(notes);
        notes.clear();
        // A failed intake is rolled back, whereas what a failed posting has done stands.
        if (failure == null || file.state() != FileState.RECEIVED) {
            events.addAll(published);
        }
        published.clear();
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
                contexts.get(index).meter.ranSince(start);
                reading = outer;
                signOfLife();
            }
        }
    }

    private final class Context implements StepContext, PhaseEvents, LongCall {
        private final RouteStep step;
        private final Offer offer;
        private final StepMeter meter;
        private @Nullable Instant firstCall;
        private int calls;

        Context(RouteStep step, Offer offer) {
            this.step = step;
            this.offer = offer;
            this.meter = purpose.dryRun()
                    ? new StepMeter()
                    : host.meters().ofStep(step.code(), scope.partner().id());
        }

        void called() {
            synchronized (StepExecutor.this) {
                if (calls++ == 0) {
                    firstCall = host.clock().instant();
                }
            }
        }

        Trace.Event event(Instant at, String event, String detail) {
            return new Trace.Event(at, host.node(), event, step.code(), offer.origin(), detail);
        }

        @Override
        public String partnerId() {
            return scope.partner().id();
        }

        @Override
        public String fileId() {
            return file.textId();
        }

        @Override
        public String fileName() {
            return Objects.requireNonNullElse(partName, file.arrival().name());
        }

        @Override
        public void signOfLife() {
            watchdog.signOfLife();
        }

        @Override
        public void letGoIfAsked() {
            Stopping.check(host, pins);
        }

        @Override
        public Instant receivedAt() {
            return file.arrival().receivedAt();
        }

        @Override
        public LocalDate receivedOn() {
            return LocalDate.ofInstant(receivedAt(), scope.bank().timeZone());
        }

        @Override
        public Settings settings() {
            return step.settings();
        }

        @Override
        public boolean dryRun() {
            return purpose.dryRun();
        }

        @Override
        public <T> T extension(Class<T> type, String name) {
            return pins.pin(Kind.of(type), name).service(type);
        }

        @Override
        public List<String> extensionNames(Class<?> type) {
            return pins.names(Kind.of(type));
        }

        @Override
        public Optional<Schema> schema(String namespace) {
            return schemasEnforced ? host.config().schema(namespace) : Optional.empty();
        }

        @Override
        public void enforceSchemas() {
            schemasEnforced = true;
        }

        @Override
        public void publish(String code, String text) {
            synchronized (StepExecutor.this) {
                if (published.size() == MAX_PUBLISHED) {
                    throw new IllegalStateException("A phase may publish at most " + MAX_PUBLISHED + " events");
                }
                published.add(event(host.clock().instant(), code, text));
            }
        }

        @Override
        public void note(String text) {
            synchronized (StepExecutor.this) {
                if (notes.size() < MAX_NOTES) {
                    notes.add(event(host.clock().instant(), "NOTE", Ascii.truncate(text, 1000, "...")));
                }
            }
        }
    }
}
