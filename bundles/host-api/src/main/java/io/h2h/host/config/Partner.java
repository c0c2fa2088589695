package io.h2h.host.config;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A corporate customer, as configured now.
 *
 * @param enabled when false, its channels take nothing; files already received go on
 * @param debitAccounts normalised; the only accounts that it may debit
 * @param pgpKeys its OpenPGP public keys, each as armored text
 * @param profiles the current version of each
 */
public record Partner(
        String id,
        String name,
        boolean enabled,
        Set<String> debitAccounts,
        List<String> pgpKeys,
        List<ChannelConfig> channels,
        List<IntegrationProfile> profiles) {

    public Optional<ChannelConfig> channel(String channelName) {
        return channels.stream().filter(c -> c.name().equals(channelName)).findFirst();
    }
}
