package io.h2h.host.operator;

import io.h2h.api.report.PaymentResult;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** What operators ask of the gateway. */
@ProviderType
public interface Operations {
    /** Every installed step and extension, and each step that a profile names but none provides. */
    List<StepInfo> steps();

    /** Newest first. A null partner or state matches all. */
    List<FileInfo> files(@Nullable String partnerId, @Nullable FileState state, int limit);

    /** The story of a file, by its id or correlation id, or of a payment, by its id. */
    Optional<Trace> trace(String id);

    /**
     * Runs intake on a plain file, and stores and posts nothing.
     *
     * @param payments gets each payment in file order, those of a rejected file too as far as they could be read
     */
    CheckResult check(
            String partnerId,
            String messageType,
            String fileName,
            InputStream content,
            Consumer<PaymentResult> payments);
}
