package io.h2h.host.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Which installed versions take live traffic. A choice is stored for all nodes, shows on them within two seconds, and is
 * audited with its actor. A bundle is named by its symbolic name and its OSGi version; it need not be installed yet.
 */
@ProviderType
public interface Versions {
    /** It takes no live traffic until it is promoted. */
    void markCandidate(String bundle, String version, String actor);

    /** Lets a candidate serve one partner or, with null, lets a candidate or a rolled-back version serve all. */
    void promote(String bundle, String version, @Nullable String partnerId, String actor);

    /** It takes no more traffic, even if it is installed again, until it is promoted. */
    void markRolledBack(String bundle, String version, String actor);

    /**
     * Lets the general step or extension serve a partner whose own is gone.
     *
     * @throws IllegalArgumentException if the partner has no such step of its own, or it is still in service
     */
    void retire(String code, String partnerId, String actor);

    List<Choice> choices();

    /** Keeps a version from live traffic on this node alone, while its health is checked. */
    Hold holdBack(String bundle, String version);

    /**
     * A version that does not serve everyone.
     *
     * @param state {@code candidate} or {@code rolled back}
     * @param promotedFor the partners that a candidate serves
     */
    record Choice(String bundle, String version, String state, List<String> promotedFor) {}

    /** Ends when it is closed. */
    interface Hold extends AutoCloseable {
        @Override
        void close();
    }
}
