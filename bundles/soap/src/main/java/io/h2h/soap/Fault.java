package io.h2h.soap;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;

/** A refusal that only SOAP has. Others are {@code GatewayException}s. */
final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String faultCode;
    private final String code;

    private Fault(String faultCode, String code, String sentence) {
        super(sentence, null, false, false);
        this.faultCode = faultCode;
        this.code = code;
    }

    static Fault malformed(String sentence) {
        return new Fault("Client", ErrorCode.FILE_001.name(), sentence);
    }

    /** The same words for another partner's id as for one that was never given out. */
    static Fault notFound(String what) {
        return new Fault("Client", "NOT_FOUND", "There is no such " + what + ".");
    }

    static Fault versionMismatch() {
        return new Fault("VersionMismatch", "", "Use SOAP 1.1, whose namespace is " + Envelope.SOAP + ".");
    }

    static Fault notUnderstood(String header) {
        return new Fault("MustUnderstand", "", "The header " + Problem.quote(header) + " is not supported.");
    }

    String faultCode() {
        return faultCode;
    }

    /** Empty for a fault that is not about the body, which SOAP allows no detail. */
    String code() {
        return code;
    }
}
