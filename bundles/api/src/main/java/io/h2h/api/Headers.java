package io.h2h.api;

/** Message headers that the host sets. Changing one changes nothing about whose file it is. */
public final class Headers {
    public static final String CORRELATION_ID = "X-Correlation-Id";
    public static final String PARTNER_ID = "X-Partner-Id";
    public static final String MESSAGE_TYPE = "X-Message-Type";
    /** The gateway's id of the file. */
    public static final String BATCH_ID = "X-Batch-Id";
    /** The unique name under which the source was claimed. */
    public static final String IDEMPOTENCY_KEY = "X-Idempotency-Key";

    private Headers() {}
}
