package io.h2h.host.operator;

import io.h2h.host.partner.Cancellation;
import org.osgi.annotation.versioning.ProviderType;

/** Lets operators take back payments that have not been sent. */
@ProviderType
public interface Cancellations {
    /**
     * Cancels a payment, or all that is unsent of a file, and audits that. It may be repeated. Fails with {@code SYS_005}
     * while the file has not been read, and with {@code FIN_010} while the database is not trusted.
     *
     * @param reason for the audit trail; the partner does not see it
     * @throws IllegalArgumentException if there is no such payment or file
     */
    Cancellation cancel(String id, String reason, String actor);
}
