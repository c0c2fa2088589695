package io.h2h.host.partner;

import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.ReportFile;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.operator.CheckResult;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * All that a partner may read. The caller has authenticated the partner. Another partner's id gets the same answer as
 * one that does not exist or is malformed: empty. Nothing that is returned or thrown tells of the bank's insides.
 *
 * <p>Every method blocks, and fails with a {@code GatewayException} whose problem may be shown to the partner. An
 * {@code after} is null for the first page and then a {@link Page#next}; any other text, or a {@code limit} outside 1
 * to {@link Page#MAX_ITEMS}, is an {@link IllegalArgumentException} whose message may be shown too.
 */
@ProviderType
public interface PartnerDesk {
    /** Newest first, from all of the partner's channels. */
    Page<FileStatus> files(String partnerId, @Nullable String after, int limit);

    Optional<FileStatus> file(String partnerId, String fileId);

    /** In file order. A file that is rejected, or not yet through intake, has none. */
    Optional<Page<PaymentResult>> payments(String partnerId, String fileId, @Nullable String after, int limit);

    Optional<PaymentResult> payment(String partnerId, String paymentId);

    /** The reports of a file that have been written, oldest first. */
    Optional<Page<ReportInfo>> reports(String partnerId, String fileId, @Nullable String after, int limit);

    Optional<ReportInfo> report(String partnerId, String reportId);

    /** A report as it is delivered, so signed and encrypted. No connection is held while the reader is slow. */
    Optional<ReportFile> reportContent(String partnerId, String reportId);

    /**
     * Asks the core provider of the channel's profile. Empty unless the partner may debit the account and the core
     * knows it; {@code FIN_007} if the core gives no answer.
     */
    Optional<Balance> balance(ChannelConfig channel, String account);

    /**
     * Runs intake under the channel's profile, and stores and posts nothing. All of the content must be on this node
     * already, since a database connection is held while it is read.
     *
     * @param sealed whether the content is signed and encrypted, as an upload is, or plain
     * @param payments gets each payment in file order, those of a rejected file too as far as they could be read
     */
    CheckResult check(
            ChannelConfig channel,
            String fileName,
            boolean sealed,
            InputStream content,
            Consumer<PaymentResult> payments);
}
