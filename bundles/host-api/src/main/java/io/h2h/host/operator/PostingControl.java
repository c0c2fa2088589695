package io.h2h.host.operator;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * What holds posting up, and the nodes that post. Actions are audited and return a sentence that says what was done; one
 * that is refused throws {@link IllegalArgumentException}.
 */
@ProviderType
public interface PostingControl {
    /** The partner is empty for a pause of all posting. */
    record Pause(String partnerId, String actor, String reason, Instant since) {}

    /** A provider whose circuit is open. */
    record Circuit(String provider, String cause, Instant since, Instant retryAt) {}

    /** {@code databaseDoubt} is null while the database is the trusted one. */
    record Obstacles(
            List<Pause> pauses,
            List<Circuit> openCircuits,
            @Nullable String databaseDoubt) {}

    /** One start of a gateway process; {@code deadAt} is when it was confirmed to have ended. */
    record Node(
            String id,
            Instant startedAt,
            Instant seenAt,
            boolean beating,
            @Nullable Instant deadAt) {}

    Obstacles obstacles();

    /** With no partner, all posting. */
    String pause(@Nullable String partnerId, String reason, String actor);

    String resume(@Nullable String partnerId, String actor);

    /** Newest first. */
    List<Node> nodes();

    /** The operator's word that a process has ended. Refused while it is heard from. */
    String confirmDead(String nodeId, String actor);

    /** The operator's word that a restored database agrees with core banking. */
    String databaseReconciled(String actor);
}
