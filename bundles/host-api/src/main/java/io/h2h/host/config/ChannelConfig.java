package io.h2h.host.config;

import io.h2h.api.Settings;

/**
 * One way in and out for one partner. Reports go back by the channel that their file came in on.
 *
 * @param name unique for the partner
 * @param type such as {@code mailbox}, {@code sftp} or {@code directory}
 * @param messageType chooses the profile for what arrives here
 */
public record ChannelConfig(
        String partnerId, String name, String type, boolean enabled, String messageType, Settings settings) {}
