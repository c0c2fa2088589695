package io.h2h.host.step;

import org.osgi.annotation.versioning.ProviderType;

/** For a step that may rightly take longer than the time limit. The host's {@code StepContext} is one. */
@ProviderType
public interface LongCall {
    /** Starts the time limit anew. */
    void signOfLife();

    /** Throws if the node or one of the phase's bundles is waiting to stop. Let that through: the call comes again. */
    void letGoIfAsked();
}
