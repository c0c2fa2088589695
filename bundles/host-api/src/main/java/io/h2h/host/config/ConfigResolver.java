package io.h2h.host.config;

import java.util.List;
import java.util.Optional;
import javax.xml.validation.Schema;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The current configuration, from memory, so it is cheap to ask often. A change made on any node shows within two
 * seconds, and at once on the node that made it. Between changes the same instances are returned.
 */
@ProviderType
public interface ConfigResolver {
    Optional<Bank> bank();

    List<Partner> partners();

    Optional<Partner> partner(String partnerId);

    /** The enabled channels of one type, of enabled partners. */
    List<ChannelConfig> channels(String type);

    /** The current profile for this node's environment, or else the one for any environment. */
    Optional<IntegrationProfile> currentProfile(String partnerId, String messageType);

    /** Any version that was ever applied. */
    IntegrationProfile profile(long id);

    /** The installed XML schema of a namespace, compiled. */
    Optional<Schema> schema(String namespace);
}
