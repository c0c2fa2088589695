package io.h2h.host.operator;

import io.h2h.host.config.Bank;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The bank's and the partners' OpenPGP keys. Changes go through {@link ConfigEditor} and return its sentences; one that
 * is refused throws {@link IllegalArgumentException} with the cause. The bundle that provides this may be absent.
 */
@ProviderType
public interface Keys {
    /** What a key is good for now. */
    enum State {
        ACTIVE,
        /** Active, for 30 days at most. */
        EXPIRING,
        EXPIRED,
        REVOKED,
        /** No longer configured; it serves only the files that arrived before. */
        RETIRED,
        /** Too short, not bound to its owner, or not readable. */
        UNUSABLE
    }

    /**
     * A primary key or a subkey.
     *
     * @param partnerId null for the bank's
     * @param fingerprint empty for a key that cannot be read
     * @param primary the fingerprint of its primary key, which may be itself
     * @param use {@code sign}, {@code encrypt}, {@code sign, encrypt} or {@code certify}
     * @param expiresAt null for never
     * @param detail the key's id and user id, or why it is unusable
     */
    record Key(
            @Nullable String partnerId,
            String fingerprint,
            String primary,
            String algorithm,
            String use,
            @Nullable Instant expiresAt,
            State state,
            String detail) {}

    /** The configured keys of one partner, or with null those of the bank and of all partners. */
    List<Key> list(@Nullable String partnerId);

    /** Like {@link #list}, for the keys that were removed. It asks the database for each owner. */
    List<Key> retired(@Nullable String partnerId);

    /** Adds public keys, armored or binary. A newer copy of a known key is merged into it. */
    List<String> importPartnerKey(String partnerId, byte[] exported, String actor, boolean dryRun);

    /** Adds a secret key after the others, so that it decrypts at once and signs when they are gone. */
    List<String> importBankKey(Bank.SecretKey reference, String actor, boolean dryRun);

    /** Removes a primary key with its subkeys, unless that leaves its owner unable to sign or to decrypt. */
    List<String> retire(String fingerprint, String actor, boolean dryRun);
}
