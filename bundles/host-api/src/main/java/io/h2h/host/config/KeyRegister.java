package io.h2h.host.config;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.osgi.annotation.versioning.ProviderType;

/** What is stored about OpenPGP keys, for the bundle that understands them. Each call asks the database. */
@ProviderType
public interface KeyRegister {
    /** A key that was in the configuration until a time, and is not now. */
    record Retired<K>(K key, Instant at) {}

    /** A partner's former public keys, as armored text. */
    List<Retired<String>> retiredOf(String partnerId);

    List<Retired<Bank.SecretKey>> retiredOfBank();

    /** When the bytes of a reprocessed file first arrived; empty for any other file. */
    Optional<Instant> firstReceipt(String fileId);

    /** Applies the changed list through {@link io.h2h.host.operator.ConfigEditor}, and returns its sentences. */
    List<String> changePartnerKeys(String partnerId, UnaryOperator<List<String>> change, String actor, boolean dryRun);

    /** Like {@link #changePartnerKeys}. */
    List<String> changeBankKeys(UnaryOperator<List<Bank.SecretKey>> change, String actor, boolean dryRun);

    /** Adds an {@code AUDIT_EVENT} and returns true, unless any node has done so under the same mark. */
    boolean announce(String mark, String sentence);
}
