package io.h2h.transform;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.format.PaymentSink;
import org.jspecify.annotations.Nullable;

/** Keeps the first fault of the payment being read, so that the rest of it can still be read and counted. */
public final class Verdict {
    private @Nullable Problem fault;

    public void refuse(ErrorCode code, String sentence) {
        if (fault == null) {
            fault = new Problem(code, sentence);
        }
    }

    /** A verdict that starts from this one, as a payment's does from its batch's. */
    public Verdict inherited() {
        Verdict copy = new Verdict();
        copy.fault = fault;
        return copy;
    }

    public boolean isRefused() {
        return fault != null;
    }

    /** Empty while there is none. */
    public String complaint() {
        return fault == null ? "" : fault.detail();
    }

    public void handOver(Payment payment, PaymentSink sink) {
        if (fault == null) {
            sink.accept(payment);
        } else {
            sink.reject(payment, Problem.at(payment, fault.code(), fault.detail()));
        }
    }
}
