package io.h2h.http;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.channel.Reception;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The settings of a channel of type {@code http}.
 *
 * @param certificates SHA-256 fingerprints, in lower case; if there are any, one is needed
 * @param addresses empty for any
 */
record ChannelRules(
        boolean needsToken,
        Set<String> certificates,
        List<AddressRange> addresses,
        int requestsPerSecond,
        int maxRequests,
        long maxFileBytes) {
    private static final String CERTIFICATES = "clientCertificates";
    private static final String ADDRESSES = "allowedAddresses";

    static ChannelRules of(Settings settings) {
        settings.allowOnly(
                "authentication", CERTIFICATES, ADDRESSES, "requestsPerSecond", "maxRequests", "maxFileBytes");
        Set<String> certificates = settings.list(CERTIFICATES).stream()
                .map(ChannelRules::fingerprint)
                .collect(Collectors.toUnmodifiableSet());
        String way = settings.choice(
                "authentication", settings.has(CERTIFICATES) ? "certificate" : "token", "token", "certificate", "both");
        if (way.equals("token") != certificates.isEmpty()) {
            throw new InvalidSetting(
                    CERTIFICATES,
                    certificates.isEmpty()
                            ? "must list a fingerprint"
                            : "is of no use with authentication: token; write both");
        }
        List<AddressRange> addresses = settings.list(ADDRESSES).stream()
                .map(text -> AddressRange.parse(ADDRESSES, text))
                .toList();
        if (settings.has(ADDRESSES) && addresses.isEmpty()) {
            throw new InvalidSetting(ADDRESSES, "is empty; leave it out to allow any address");
        }
        return new ChannelRules(
                !way.equals("certificate"),
                certificates,
                addresses,
                (int) settings.number("requestsPerSecond", 100, 1, 1_000_000),
                (int) settings.number("maxRequests", 100, 1, 1000),
                settings.number("maxFileBytes", Reception.MAX_FILE_BYTES, 1, Reception.MAX_FILE_BYTES));
    }

    boolean allows(InetAddress address) {
        for (AddressRange range : addresses) {
            if (range.contains(address)) {
                return true;
            }
        }
        return addresses.isEmpty();
    }

    /** Bare, or as OpenSSL and keytool print it. */
    private static String fingerprint(String text) {
        String digits = text.strip()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^sha-?256( fingerprint=|:)", "")
                .replaceAll("[: ]", "");
        if (!digits.matches("[0-9a-f]{64}")) {
            throw new InvalidSetting(
                    CERTIFICATES, "must hold SHA-256 fingerprints, as from openssl x509 -noout -fingerprint -sha256");
        }
        return digits;
    }
}
