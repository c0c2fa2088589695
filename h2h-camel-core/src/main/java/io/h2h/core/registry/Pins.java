package io.h2h.core.registry;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The offers that one phase of one file uses. It keeps the same version of each, and their bundles wait for it. */
public final class Pins implements AutoCloseable {
    public static final String PROPERTY = "h2h.pins";

    private final StepRegistry registry;
    private final String partner;
    private final Map<String, Offer> pinned = new LinkedHashMap<>();

    public Pins(StepRegistry registry, String partner) {
        this.registry = registry;
        this.partner = partner;
    }

    /** Throws {@link Missing} when there is none. */
    public synchronized Offer pin(Kind kind, String name) {
        return pinned.computeIfAbsent(kind.describe(name), unused -> registry.acquire(kind, name, partner));
    }

    public List<String> names(Kind kind) {
        return registry.names(kind, partner);
    }

    /** Whether a bundle is waiting to stop, so that work which can be resumed should let go now. */
    public synchronized boolean anyDraining() {
        return pinned.values().stream().anyMatch(Offer::isDraining);
    }

    /** Throws {@link Missing} if a bundle stopped while it was in use. */
    public synchronized void requireAllPresent() {
        for (Offer offer : pinned.values()) {
            if (offer.isGone()) {
                throw new Missing(offer.kind(), offer.name());
            }
        }
    }

    @Override
    public synchronized void close() {
        pinned.values().forEach(Offer::release);
        pinned.clear();
    }
}
