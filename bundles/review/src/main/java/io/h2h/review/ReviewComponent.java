package io.h2h.review;

import io.h2h.api.Accounts;
import io.h2h.host.operator.DeadLetters;
import io.h2h.host.operator.FourEyes;
import io.h2h.host.operator.PostingControl;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.Reviews;
import io.h2h.host.operator.ThisNode;
import io.h2h.host.step.CoreProviders;
import io.h2h.store.Database;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes the operators' services, and asks the core about doubts for as long as it is active. */
@Component(
        immediate = true,
        service = {})
public final class ReviewComponent {
    private static final Logger LOG = LoggerFactory.getLogger(ReviewComponent.class);
    private static final long ROUND_EVERY_SECONDS = 1;
    private static final long STOP_WITHIN_SECONDS = 3;

    private final ScheduledExecutorService inquirer =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "h2h-inquiries"));
    private final Desk desk;
    private final List<ServiceRegistration<?>> services;
    private boolean failing;

    @Activate
    @SuppressWarnings("FutureReturnValueIgnored") // A round reports its own failures.
    public ReviewComponent(
            BundleContext context,
            @Reference Database database,
            @Reference ThisNode node,
            @Reference CoreProviders providers) {
        desk = new Desk(database, node, providers, Boolean.parseBoolean(context.getProperty("h2h.synchronousStandby")));
        services = List.of(
                context.registerService(Reviews.class, new PaymentReviews(desk), null),
                context.registerService(DeadLetters.class, new StuckFiles(desk, FourEyes.required()), null),
                context.registerService(ReviewQueue.class, new StoredQueue(desk), null),
                context.registerService(PostingControl.class, new PostingSwitches(desk), null));
        inquirer.scheduleWithFixedDelay(this::round, ROUND_EVERY_SECONDS, ROUND_EVERY_SECONDS, TimeUnit.SECONDS);
    }

    @Deactivate
    void deactivate() throws InterruptedException {
        services.forEach(ServiceRegistration::unregister);
        inquirer.shutdown();
        if (!inquirer.awaitTermination(STOP_WITHIN_SECONDS, TimeUnit.SECONDS)) {
            inquirer.shutdownNow();
        }
    }

    private void round() {
        try {
            new Inquiries(desk, null, inquirer::isShutdown).askWhatIsDue();
            failing = false;
        } catch (RuntimeException | LinkageError e) {
            if (!failing) {
                LOG.warn("Doubts cannot be looked into for now: {}", Accounts.maskAll(e.toString()));
            }
            failing = true;
        }
    }
}
