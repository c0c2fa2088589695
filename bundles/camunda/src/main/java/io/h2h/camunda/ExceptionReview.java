package io.h2h.camunda;

import io.h2h.api.Accounts;
import io.h2h.api.Extension;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.ThisNode;
import io.h2h.store.Database;
import io.h2h.store.file.FileIds;
import io.h2h.store.payment.PaymentId;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Talks to the engine for as long as it is active, and serves {@code camunda:exception-review}. */
@Component(
        immediate = true,
        service = Processor.class,
        property = Extension.ENDPOINT + "=camunda:exception-review",
        configurationPid = "io.h2h.camunda",
        configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class ExceptionReview implements Processor {
    static final String ID_HEADER = "h2h.reviewId";
    static final String CASES_HEADER = "h2h.reviewCases";

    private static final Logger LOG = LoggerFactory.getLogger(ExceptionReview.class);
    private static final long STOP_WITHIN_SECONDS = 3;

    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "h2h-camunda"));
    private final CamundaSettings settings;
    private final ReviewQueue queue;
    private final Cases cases;
    private final Handover handover;
    private final Decisions decisions;
    private final Future<?> rounds;
    private boolean failing;

    @Activate
    public ExceptionReview(
            @Reference Database database,
            @Reference ReviewQueue queue,
            @Reference ThisNode node,
            Map<String, Object> properties) {
        this.queue = queue;
        settings = CamundaSettings.of(properties);
        cases = new Cases(database, settings);
        Engine engine = new Engine(settings);
        handover = new Handover(queue, cases, engine);
        decisions = new Decisions(queue, cases, engine, "h2h-" + node.id());
        rounds = timer.scheduleWithFixedDelay(
                this::round, 0, settings.pollInterval().toMillis(), TimeUnit.MILLISECONDS);
    }

    @Deactivate
    void deactivate() throws InterruptedException {
        rounds.cancel(true);
        timer.shutdown();
        if (!timer.awaitTermination(STOP_WITHIN_SECONDS, TimeUnit.SECONDS)) {
            LOG.info("A call to the engine is still open; it ends by its time-out");
        }
    }

    /** Notes the cases of a payment or a file, and does not wait for the engine. */
    @Override
    public void process(Exchange exchange) {
        Message message = exchange.getMessage();
        String body = message.getBody() instanceof CharSequence text ? text.toString() : "";
        String id = Objects.toString(message.getHeader(ID_HEADER), body).strip().toUpperCase(Locale.ROOT);
        Optional<PaymentId> payment = PaymentId.parse(id);
        List<ReviewQueue.Item> items;
        if (payment.isPresent()) {
            long file = payment.get().fileId();
            int position = payment.get().position();
            String before = position == 0 ? FileIds.text(file) : new PaymentId(file, position - 1).toString();
            items = queue.page(new ReviewQueue.Filter(null, null, FileIds.text(file)), before, 1).items().stream()
                    .filter(item -> item.id().equals(id))
                    .toList();
        } else {
            items = queue.page(new ReviewQueue.Filter(null, null, id), null, ReviewQueue.MAX_PAGE)
                    .items();
        }
        message.setHeader(CASES_HEADER, cases.add(items));
    }

    private void round() {
        try {
            decisions.applyWhatIsDecided();
            handover.collect(settings.kinds());
            handover.visitWhatIsDue();
            if (failing) {
                LOG.info("Review cases reach the engine again");
            }
            failing = false;
        } catch (IOException | RuntimeException | LinkageError e) {
            if (!failing && !timer.isShutdown()) {
                LOG.warn("Review cases do not reach the engine for now: {}", Accounts.maskAll(e.toString()));
            }
            failing = true;
        }
    }
}
