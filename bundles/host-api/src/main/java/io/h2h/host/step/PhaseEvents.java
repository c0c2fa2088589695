package io.h2h.host.step;

import org.osgi.annotation.versioning.ProviderType;

/** Takes events that are committed with the running phase. The host's {@code StepContext} is one. */
@ProviderType
public interface PhaseEvents {
    /** Throws if the phase has published too many. */
    void publish(String code, String text);
}
