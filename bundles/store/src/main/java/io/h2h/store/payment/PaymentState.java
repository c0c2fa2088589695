package io.h2h.store.payment;

import static java.util.Objects.requireNonNull;

import io.h2h.api.report.Status;
import org.jspecify.annotations.Nullable;

/** Where a payment stands. The letters are stored, so none is ever changed. */
public enum PaymentState {
    READY('R', Status.PDNG),
    /** Its value date has not come. */
    SCHEDULED('F', Status.PDNG),
    /** It is for another bank, and there is no clearing channel. */
    AWAITING_CLEARING('W', Status.PDNG),
    HELD('H', Status.PDNG),
    /** The intent to post is durable; the request may have left. */
    SENDING('S', Status.PDNG),
    IN_DOUBT('D', Status.PDNG),
    /** Credited at this bank, or settled by clearing. */
    POSTED('P', Status.ACSC),
    /** Credited to the settlement account, and handed to clearing. */
    SETTLING('C', Status.ACSP),
    /** No money moved, or it has come back. */
    REJECTED('X', Status.RJCT);

    private static final @Nullable PaymentState[] BY_CODE = new PaymentState[128];

    static {
        for (PaymentState state : values()) {
            BY_CODE[state.code] = state;
        }
    }

    private final byte code;
    private final Status status;

    PaymentState(char code, Status status) {
        this.code = (byte) code;
        this.status = status;
    }

    public static PaymentState of(byte code) {
        return requireNonNull(BY_CODE[code], "a payment state that this release does not know");
    }

    byte code() {
        return code;
    }

    public Status status() {
        return status;
    }

    /** Known not to have been posted, and not stopped by anyone: the only states from which a request may leave. */
    public boolean isUnsent() {
        return this == READY || this == SCHEDULED || this == AWAITING_CLEARING;
    }

    public boolean isPaid() {
        return this == POSTED || this == SETTLING;
    }

    /** Whether a request has left and its outcome is still open. */
    boolean isOpenIntent() {
        return this == SENDING || this == IN_DOUBT;
    }

    /** The moves that need no word from core banking. */
    boolean mayBecome(PaymentState next) {
        return switch (next) {
            case SENDING, SCHEDULED, AWAITING_CLEARING, HELD -> isUnsent();
            case REJECTED -> isUnsent() || this == HELD;
            case IN_DOUBT -> this == SENDING;
            case READY, POSTED, SETTLING -> false;
        };
    }
}
