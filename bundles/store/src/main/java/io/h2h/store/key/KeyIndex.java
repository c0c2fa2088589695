package io.h2h.store.key;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.store.Database;
import java.time.Duration;

/** One node's index of duplicate keys. The database has the truth: any part may be dropped, and is read again. */
public final class KeyIndex {
    private static final int MAX_PERIODS = 10_000;
    private static final Duration KEPT_UNUSED = Duration.ofDays(4);

    private static final Duration LULL = Duration.ofMillis(500);

    private record Place(String partnerId, int period) {}

    private final LoadingCache<Place, KnownKeys> known = CacheBuilder.newBuilder()
            .maximumSize(MAX_PERIODS)
            .expireAfterAccess(KEPT_UNUSED)
            .build(CacheLoader.from(place -> new KnownKeys(place.partnerId(), place.period())));
    private volatile boolean packed;

    /**
     * Call it before the transaction that takes keys.
     *
     * @throws GatewayException {@code SYS_004} while nodes of format 1 run, whose keys this node would not see
     */
    public void requireReady(Database database) {
        if (!packed) {
            if (!database.call(tx -> tx.first("SELECT pack_payment_keys()", row -> row.getBoolean(1)))
                    .orElseThrow()) {
                throw new GatewayException(
                        ErrorCode.SYS_004,
                        "Intake is left to the nodes of the last release until all of them have stopped.");
            }
            packed = true;
        }
    }

    /** Takes in the keys of large files that have had time to end, so that the partner's next file need not. */
    public void catchUp(Database database) {
        for (KnownKeys keys : known.asMap().values()) {
            if (keys.hasBeenBehindFor(LULL)) {
                database.apart(keys::catchUp);
            }
        }
    }

    KnownKeys of(String partnerId, int period) {
        return known.getUnchecked(new Place(partnerId, period));
    }
}
