package io.h2h.core.registry;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The steps and extensions on offer on this node. A partner's own beats the general one; then the highest version. */
public final class StepRegistry {
    private static final Logger LOG = LoggerFactory.getLogger(StepRegistry.class);
    private static final Comparator<Offer> BEST_FIRST = Comparator.comparing(
                    (Offer offer) -> offer.partner().isEmpty())
            .thenComparing(Offer::version, Comparator.reverseOrder());

    private final List<Offer> offers = new CopyOnWriteArrayList<>();
    private final List<Runnable> arrivalListeners = new CopyOnWriteArrayList<>();
    private final AtomicLong arrivals = new AtomicLong();
    private final Duration drainLimit;

    public StepRegistry(Duration drainLimit) {
        this.drainLimit = drainLimit;
    }

    public void add(Offer offer) {
        offers.add(offer);
        arrivals.incrementAndGet();
        arrivalListeners.forEach(Runnable::run);
    }

    /** Returns when the calls on the offer have ended, or the limit has passed. Other offers serve meanwhile. */
    public void withdraw(Offer offer) {
        try {
            if (!offer.drain(drainLimit)) {
                LOG.warn(
                        "{} stops with {} still in use after {}",
                        offer.origin(),
                        offer.kind().describe(offer.name()),
                        drainLimit);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            offers.remove(offer);
        }
    }

    public void onArrival(Runnable listener) {
        arrivalListeners.add(listener);
    }

    /** Rises with each arrival, so that one who found something missing can tell that it may have come since. */
    public long arrivals() {
        return arrivals.get();
    }

    public List<Offer> all() {
        return List.copyOf(offers);
    }

    public Optional<Offer> best(Kind kind, String name, String partner) {
        return serving(kind, partner).filter(offer -> offer.name().equals(name)).min(BEST_FIRST);
    }

    public List<String> names(Kind kind, String partner) {
        return serving(kind, partner).map(Offer::name).distinct().sorted().toList();
    }

    Offer acquire(Kind kind, String name, String partner) {
        while (true) {
            Offer offer = best(kind, name, partner).orElseThrow(() -> new Missing(kind, name));
            if (offer.acquire()) {
                return offer;
            }
        }
    }

    private Stream<Offer> serving(Kind kind, String partner) {
        return offers.stream()
                .filter(offer -> offer.kind() == kind
                        && !offer.isDraining()
                        && (offer.partner().isEmpty() || offer.partner().equals(partner)));
    }
}
