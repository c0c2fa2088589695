package io.h2h.host.operator;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** What each event channel has yet to deliver, across all nodes. */
@ProviderType
public interface EventBacklogs {
    /** By name. Events that have no channel, if there are any, come first under the empty name. */
    List<Backlog> list();

    /**
     * One channel.
     *
     * @param oldest when the oldest waiting event happened
     * @param node the node that relays it now, or empty
     * @param lastError why it is not delivering; empty when it is
     */
    record Backlog(
            String name,
            String type,
            List<String> codes,
            long waiting,
            @Nullable Instant oldest,
            String node,
            String lastError) {}
}
