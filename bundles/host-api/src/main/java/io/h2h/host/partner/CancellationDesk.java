package io.h2h.host.partner;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Lets an authenticated partner take back what has not been sent. Each call may be repeated. Ids and failures are
 * treated as by {@link PartnerDesk}.
 */
@ProviderType
public interface CancellationDesk {
    Optional<Cancellation> cancelPayment(String partnerId, String paymentId);

    /** Fails with {@code SYS_005} while the file has not been read. */
    Optional<Cancellation> cancelFile(String partnerId, String fileId);
}
