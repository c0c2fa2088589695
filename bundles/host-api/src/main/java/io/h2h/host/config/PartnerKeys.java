package io.h2h.host.config;

import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/** Lets the configuration judge OpenPGP keys without knowing OpenPGP. The bundle that provides it may be absent. */
@ConsumerType
public interface PartnerKeys {
    /**
     * The fingerprints of every key and subkey in an armored public key block.
     *
     * @throws IllegalArgumentException with the cause, if it is not that or if it holds a secret key
     */
    Set<String> fingerprints(String armored);
}
