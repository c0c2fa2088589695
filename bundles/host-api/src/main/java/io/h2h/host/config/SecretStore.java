package io.h2h.host.config;

import org.osgi.annotation.versioning.ConsumerType;

/** Reads {@code vault:} references for {@link Secrets}, from {@link Secrets#attach} until {@link Secrets#detach}. */
@ConsumerType
public interface SecretStore {
    /** Throws {@code SEC_009} when it cannot be read. */
    String read(VaultReference reference);

    /** The cause of a {@code SEC_009} when the store as a whole is down. Work then waits, and uses up no retry. */
    final class Outage extends Exception {
        private static final long serialVersionUID = 1L;

        public Outage() {
            super("The store of secrets is not serving", null, false, false);
        }
    }
}
