package io.h2h.core.registry;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.h2h.store.version.Choices;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The steps and extensions on offer on this node. A partner's own beats the general one; then the highest version wins,
 * leaving out candidates and rolled-back versions. A bundle comes and goes as a whole.
 */
public final class StepRegistry {
    private static final Logger LOG = LoggerFactory.getLogger(StepRegistry.class);
    /** For this long, a format that has left is waited for rather than taken to be unknown. */
    private static final Duration SWAP_GRACE = Duration.ofSeconds(30);

    private static final Comparator<Offer> BEST_FIRST = Comparator.comparing(Offer::version, Comparator.reverseOrder());

    private record Departure(Kind kind, String name, String partner) {}

    private final List<Offer> offers = new CopyOnWriteArrayList<>();
    private final List<Runnable> arrivalListeners = new CopyOnWriteArrayList<>();
    private final Multiset<String> heldBack = ConcurrentHashMultiset.create();
    private final Map<Departure, Long> departureNanos = new ConcurrentHashMap<>();
    private final AtomicLong arrivals = new AtomicLong();
    private final Duration drainLimit;
    private volatile Choices choices = Choices.NONE;
    private volatile Consumer<Offer> beforeFirstOwnUse = offer -> {};

    public StepRegistry(Duration drainLimit) {
        this.drainLimit = drainLimit;
    }

    public void add(Offer offer) {
        offers.add(offer);
        announce();
    }

    /** Returns when the calls on the offers have ended, or the limit has passed. Other offers serve meanwhile. */
    public void withdraw(List<Offer> leaving) {
        leaving.forEach(offer ->
                departureNanos.put(new Departure(offer.kind(), offer.name(), offer.partner()), System.nanoTime()));
        leaving.forEach(Offer::startDraining);
        long deadline = System.nanoTime() + drainLimit.toNanos();
        try {
            // A user of one offer may yet take another of the same bundle, so they are all idle only together.
            while (leaving.stream().anyMatch(offer -> offer.users() > 0) && deadline - System.nanoTime() > 0) {
                for (Offer offer : leaving) {
                    offer.awaitIdle(deadline);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            for (Offer offer : leaving) {
                if (offer.markGone()) {
                    LOG.warn(
                            "{} stops with {} still in use",
                            offer.origin(),
                            offer.kind().describe(offer.name()));
                }
            }
            offers.removeAll(leaving);
        }
    }

    /** Keeps an origin from live traffic on this node, until the returned action is run. */
    public Runnable holdBack(String origin) {
        heldBack.add(origin);
        AtomicBoolean ended = new AtomicBoolean();
        return () -> {
            if (!ended.getAndSet(true)) {
                heldBack.remove(origin);
                announce();
            }
        };
    }

    public void follow(Choices stored) {
        if (!stored.equals(choices)) {
            choices = stored;
            announce();
        }
    }

    /** The listener makes it durable that a partner's own offer is live, before the first file meets it. */
    public void beforeFirstOwnUse(Consumer<Offer> listener) {
        beforeFirstOwnUse = listener;
    }

    /** The listener is told whenever something may have come into service, until the returned action is run. */
    public Runnable onArrival(Runnable listener) {
        arrivalListeners.add(listener);
        return () -> arrivalListeners.remove(listener);
    }

    /** Rises with each arrival, so that one who found something missing can tell that it may have come since. */
    public long arrivals() {
        return arrivals.get();
    }

    public Choices choices() {
        return choices;
    }

    public List<Offer> all() {
        return List.copyOf(offers);
    }

    public boolean isHeldBack(Offer offer) {
        return heldBack.contains(offer.origin());
    }

    /** Whether it may take a partner's live traffic. */
    public boolean isInService(Offer offer, String partner) {
        return !offer.isDraining() && !isHeldBack(offer) && choices.allow(offer.origin(), partner);
    }

    public Optional<Offer> best(Kind kind, String name, String partner) {
        return choose(kind, name, Selection.of(partner), Set.of());
    }

    /** With those that are away for a swap or until they are retired, since asking for one makes the file wait. */
    List<String> names(Kind kind, Selection selection) {
        Set<String> names = new TreeSet<>();
        usable(kind, selection, Set.of()).forEach(offer -> names.add(offer.name()));
        departureNanos.values().removeIf(at -> System.nanoTime() - at > SWAP_GRACE.toNanos());
        departureNanos.keySet().stream()
                .filter(gone -> gone.kind() == kind && gone.partner().isEmpty())
                .forEach(gone -> names.add(gone.name()));
        choices.ownSteps().stream()
                .filter(own -> own.partnerId().equals(selection.partner())
                        && own.kind().equals(kind.label()))
                .forEach(own -> names.add(own.name()));
        return List.copyOf(names);
    }

    /** The caller has offers of the {@code inUse} origins, and must not get another version of the same bundle. */
    Offer acquire(Kind kind, String name, Selection selection, Set<String> inUse) {
        while (true) {
            Offer offer = choose(kind, name, selection, inUse)
                    .orElseThrow(() -> new Missing(kind, name, hasOwn(kind, name, selection.partner())));
            if (!offer.partner().isEmpty()
                    && !hasOwn(kind, name, offer.partner())
                    && !selection.rehearsed().contains(offer.origin())) {
                beforeFirstOwnUse.accept(offer);
            }
            if (offer.acquire(inUse.contains(offer.origin()))) {
                return offer;
            }
        }
    }

    private Optional<Offer> choose(Kind kind, String name, Selection selection, Set<String> inUse) {
        List<Offer> named = usable(kind, selection, inUse)
                .filter(offer -> offer.name().equals(name))
                .sorted(BEST_FIRST)
                .toList();
        boolean ownOnly = hasOwn(kind, name, selection.partner())
                || named.stream().anyMatch(offer -> !offer.partner().isEmpty());
        List<Offer> rivals = named.stream()
                .filter(offer -> offer.partner().isEmpty() != ownOnly)
                .toList();
        return named.stream()
                .filter(selection::keeps)
                .findFirst()
                .or(() -> rivals.stream()
                        .findFirst()
                        .map(winner -> rivals.stream()
                                .filter(offer -> offer.bundle().equals(winner.bundle())
                                        && (inUse.contains(offer.origin())
                                                || selection.rehearsed().contains(offer.origin())))
                                .findFirst()
                                .orElse(winner)));
    }

    private Stream<Offer> usable(Kind kind, Selection selection, Set<String> inUse) {
        return offers.stream()
                .filter(offer -> offer.kind() == kind
                        && (offer.partner().isEmpty() || offer.partner().equals(selection.partner())))
                .filter(offer -> inUse.contains(offer.origin())
                        ? !offer.isGone()
                        : isInService(offer, selection.partner())
                                || (selection.rehearsed().contains(offer.origin()) && !offer.isDraining()));
    }

    private boolean hasOwn(Kind kind, String name, String partner) {
        return choices.ownSteps().contains(new Choices.OwnStep(partner, kind.label(), name));
    }

    private void announce() {
        arrivals.incrementAndGet();
        arrivalListeners.forEach(Runnable::run);
    }
}
