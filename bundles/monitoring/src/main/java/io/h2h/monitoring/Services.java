package io.h2h.monitoring;

import java.util.Optional;

/** The services that are there at this moment. None is required: their absence is what monitoring has to tell. */
interface Services {
    <T> Optional<T> find(Class<T> type);

    /** Whether Karaf has started all its boot features, and is not shutting down. */
    boolean isBooted();

    default <T> T require(Class<T> type) {
        return find(type).orElseThrow(() -> new IllegalStateException("There is no " + type.getSimpleName() + " now"));
    }
}
