package io.h2h.host.operator;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Until when an owner has a key for one use. A key that ends matters only while it has no successor.
 *
 * @param partnerId null for the bank
 * @param use {@code sign} or {@code encrypt}
 * @param until {@link Instant#EPOCH} if there is none now, and {@link Instant#MAX} if one never expires
 */
public record KeyCover(@Nullable String partnerId, String use, Instant until) {
    /** Two for each owner among the keys. */
    public static List<KeyCover> of(List<Keys.Key> keys) {
        Map<Optional<String>, List<Keys.Key>> owners = keys.stream()
                .collect(Collectors.groupingBy(
                        key -> Optional.ofNullable(key.partnerId()), LinkedHashMap::new, Collectors.toList()));
        List<KeyCover> covers = new ArrayList<>();
        owners.forEach((owner, own) -> {
            for (String use : List.of("sign", "encrypt")) {
                covers.add(new KeyCover(owner.orElse(null), use, lastEnd(own, use)));
            }
        });
        return covers;
    }

    private static Instant lastEnd(List<Keys.Key> keys, String use) {
        return keys.stream()
                .filter(key -> key.use().contains(use))
                .filter(key -> key.state() == Keys.State.ACTIVE || key.state() == Keys.State.EXPIRING)
                .map(key -> Objects.requireNonNullElse(key.expiresAt(), Instant.MAX))
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
    }
}
