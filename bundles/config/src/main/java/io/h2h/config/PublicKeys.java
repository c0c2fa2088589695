package io.h2h.config;

import com.google.common.base.CharMatcher;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Sets;
import io.h2h.host.config.PartnerKeys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads partners' OpenPGP public keys, and tells when two are the same. */
final class PublicKeys {
    static final int MAX_BYTES = 1 << 20;

    private static final int MAX_REMEMBERED = 20_000;
    private static final String BEGIN = "-----BEGIN PGP PUBLIC KEY BLOCK-----";
    private static final String END = "-----END PGP PUBLIC KEY BLOCK-----";

    private final Function<String, Optional<Set<String>>> fingerprints;

    // Each apply compares with every stored key. Weak keys are compared by identity, which a snapshot keeps.
    private final Cache<String, Set<String>> remembered =
            CacheBuilder.newBuilder().weakKeys().maximumSize(MAX_REMEMBERED).build();

    /** {@code fingerprints} is {@link PartnerKeys#fingerprints}, or empty while that service is absent. */
    PublicKeys(Function<String, Optional<Set<String>>> fingerprints) {
        this.fingerprints = fingerprints;
    }

    /** The armored text, inline or from its file. */
    String read(Yaml value) {
        String text =
                SecretReferences.file(value).map(path -> readFile(value, path)).orElse(value.text());
        String armored = text.strip().lines().map(String::stripTrailing).collect(Collectors.joining("\n", "", "\n"));
        if (SecretReferences.holdsSecretKey(armored)) {
            throw value.fault("holds a secret key; give only the partner's public key");
        }
        if (!armored.startsWith(BEGIN + "\n") || !armored.endsWith(END + "\n") || !YamlParser.isStorable(armored)) {
            throw value.fault("must be an armored public key block (gpg --export --armor), inline or as file:PATH");
        }
        if (armored.length() > MAX_BYTES) {
            throw tooLarge(value);
        }
        try {
            fingerprintsOf(armored);
        } catch (IllegalArgumentException e) {
            throw value.fault("holds a key that cannot be used: " + e.getMessage());
        }
        return armored;
    }

    /** Two blocks that share one of these hold the same key. */
    Set<String> identities(String armored) {
        // The base64 alone, since the headers, the line length and the checksum are the exporter's choice.
        Set<String> body = Set.of(armored.lines()
                .map(String::strip)
                .filter(line -> !line.startsWith("-") && !line.startsWith("=") && !line.contains(":"))
                .map(line -> CharMatcher.is('=').trimTrailingFrom(line))
                .collect(Collectors.joining()));
        try {
            return Sets.union(body, fingerprintsOf(armored));
        } catch (IllegalArgumentException e) {
            // Stored while nothing could judge it. It verifies no file, and must not block other partners' changes.
            return body;
        }
    }

    private Set<String> fingerprintsOf(String armored) {
        Set<String> known = remembered.getIfPresent(armored);
        if (known != null) {
            return known;
        }
        Optional<Set<String>> found = fingerprints.apply(armored).map(Set::copyOf);
        found.ifPresent(all -> remembered.put(armored, all));
        return found.orElse(Set.of());
    }

    private static String readFile(Yaml value, Path path) {
        try {
            if (!Files.isRegularFile(path)) {
                throw value.fault("names " + path + ", which is not a file on the gateway's machine");
            }
            if (Files.size(path) > MAX_BYTES) {
                throw tooLarge(value);
            }
            return Files.readString(path);
        } catch (IOException e) {
            throw value.fault("names " + path + ", which cannot be read as text; export the key with --armor");
        }
    }

    private static Fault tooLarge(Yaml value) {
        return value.fault("holds a key of more than " + MAX_BYTES + " bytes");
    }
}
