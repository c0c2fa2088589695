package io.h2h.host.config;

import org.osgi.annotation.versioning.ConsumerType;

/** Reads {@code vault:} references for {@link Secrets}, from {@link Secrets#attach} until {@link Secrets#detach}. */
@ConsumerType
public interface SecretStore {
    /** Throws {@code SEC_009} when it cannot be read. */
    String read(VaultReference reference);
}
