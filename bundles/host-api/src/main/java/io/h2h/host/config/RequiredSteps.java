package io.h2h.host.config;

/** The steps without which a profile could break a promise. The host knows their codes, never who provides them. */
public final class RequiredSteps {
    /** First in intake. It must have called {@code FileScope.signatureProven} by the end of its stream. */
    public static final String DECRYPT = "PGP_DECRYPT";

    /** Turns content into payments; a profile that takes single payments has it. */
    public static final String READ = "TRANSFORM_INBOUND";

    public static final String VALIDATE = "BUSINESS_VALIDATE";
    public static final String DUPLICATE_CHECK = "IDEMPOTENCY_CHECK";
    /** Last in reporting. The host stores the report before it, so a retry delivers the same bytes. */
    public static final String DELIVER = "DELIVER_ACK";

    /** Optional, but if there it is last in screening, so that no amendment gets past it. */
    public static final String LIMITS = "LIMITS";

    private RequiredSteps() {}
}
