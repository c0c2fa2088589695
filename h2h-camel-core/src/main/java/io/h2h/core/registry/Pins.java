package io.h2h.core.registry;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The offers that one phase of one file uses. It keeps to one version of each bundle, and the bundles wait for it. */
public final class Pins implements AutoCloseable {
    public static final String PROPERTY = "h2h.pins";

    private final StepRegistry registry;
    private final Selection selection;
    private final Map<String, Offer> pinned = new LinkedHashMap<>();
    private final Set<String> origins = new HashSet<>();
    private boolean closed;

    public Pins(StepRegistry registry, Selection selection) {
        this.registry = registry;
        this.selection = selection;
    }

    /** Throws {@link Missing} when there is none. */
    public synchronized Offer pin(Kind kind, String name) {
        if (closed) {
            throw new IllegalStateException("The phase that this call belongs to has ended");
        }
        Offer offer =
                pinned.computeIfAbsent(kind.describe(name), unused -> registry.acquire(kind, name, selection, origins));
        origins.add(offer.origin());
        return offer;
    }

    public List<String> names(Kind kind) {
        return registry.names(kind, selection);
    }

    public synchronized List<Offer> all() {
        return List.copyOf(pinned.values());
    }

    /** Whether a bundle is waiting to stop, or has been rolled back, so that work which can be resumed should let go. */
    public synchronized boolean anyLeaving() {
        return pinned.values().stream()
                .anyMatch(offer ->
                        offer.isDraining() || registry.choices().rolledBack().contains(offer.origin()));
    }

    /** Throws {@link Missing} if a bundle stopped while it was in use. */
    public synchronized void requireAllPresent() {
        for (Offer offer : pinned.values()) {
            if (offer.isGone()) {
                throw new Missing(offer.kind(), offer.name(), false);
            }
        }
    }

    @Override
    public synchronized void close() {
        pinned.values().forEach(Offer::release);
        pinned.clear();
        closed = true;
    }
}
