package io.h2h.host.operator;

import io.h2h.api.report.PaymentResult;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that happened to a file or to one of its payments, oldest first.
 *
 * @param payment present when a payment was asked for
 */
public record Trace(FileInfo file, @Nullable PaymentResult payment, List<Event> events) {
    /**
     * One thing that happened.
     *
     * @param event such as {@code FILE_RECEIVED}, {@code STEP_OK}, {@code STEP_FAILED} or {@code PAYMENT_POSTED}
     * @param step the step's code, or empty
     * @param bundle the step's bundle and version, or empty
     */
    public record Event(Instant at, String node, String event, String step, String bundle, String detail) {}
}
