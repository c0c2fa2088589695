package io.h2h.host.operator;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Partners' bearer tokens. A change is audited, and holds on every node within two seconds. A bad argument is an
 * {@link IllegalArgumentException} with a sentence for the operator.
 */
@ProviderType
public interface ApiTokens {
    /**
     * All that is kept of a token, apart from its hash.
     *
     * @param id the part of the token between its first two underscores; no secret
     */
    record Token(
            String id,
            String partner,
            String channel,
            Instant issuedAt,
            String issuedBy,
            @Nullable Instant expiresAt,
            @Nullable Instant revokedAt,
            boolean awaitsApproval) {}

    /**
     * Returns the token itself, which cannot be had again. While {@link FourEyes#required}, it opens nothing until it is
     * approved.
     *
     * @param channel null for the partner's only HTTP channel
     * @param life null for a token that lasts until it is revoked
     */
    String issue(String partnerId, @Nullable String channel, @Nullable Duration life, String actor);

    /** Newest first; of all partners for null. */
    List<Token> list(@Nullable String partnerId, int limit);

    /** Refused for whoever issued it. */
    void approve(String id, String actor);

    void revoke(String id, String actor);
}
