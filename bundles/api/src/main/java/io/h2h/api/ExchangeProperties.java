package io.h2h.api;

/** Exchange properties that the host sets. */
public final class ExchangeProperties {
    public static final String CORRELATION_ID = "h2h.correlationId";
    public static final String PARTNER_ID = "h2h.partnerId";
    public static final String MESSAGE_TYPE = "h2h.messageType";
    public static final String PROFILE = "h2h.profile";
    public static final String STEPS = "h2h.steps";
    public static final String STEP_INDEX = "h2h.stepIndex";
    public static final String CURRENT_STEP = "h2h.currentStep";
    public static final String FAILED_STEP = "h2h.failedStep";
    /** {@code SUCCESS}, {@code PARTIAL}, {@code FAILED} or {@code DUPLICATE}, once the outcome is known. */
    public static final String STATUS = "h2h.status";

    public static final String DUPLICATE = "h2h.duplicate";
    /** A step that sets this to false, or {@link #MANUAL_REVIEW} to true, and then throws sends its file to an operator. */
    public static final String RETRYABLE = "h2h.retryable";

    public static final String MANUAL_REVIEW = "h2h.manualReview";
    public static final String MAX_RETRIES = "h2h.maxRetries";
    public static final String CONTEXT = "h2h.context";

    private ExchangeProperties() {}
}
