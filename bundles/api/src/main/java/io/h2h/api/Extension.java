package io.h2h.api;

/**
 * Service properties by which the host finds what bundles offer. Among services of one type and name, a partner's own
 * beats the general one; then the highest bundle version wins.
 */
public final class Extension {
    /** On an {@code org.apache.camel.Processor}: the code by which profiles name the step. */
    public static final String STEP_CODE = "h2h.step.code";
    /** On any step or extension: the one partner that it serves. */
    public static final String PARTNER = "h2h.step.partner";
    /** On a {@code Processor}: the Camel endpoints that call it, such as {@code crypto:pgpDecrypt}. */
    public static final String ENDPOINT = "h2h.endpoint";
    /** On a file format, report format, core banking provider or channel type: its name in profiles. */
    public static final String NAME = "h2h.name";

    private Extension() {}
}
