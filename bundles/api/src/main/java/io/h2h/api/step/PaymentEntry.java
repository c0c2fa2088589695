package io.h2h.api.step;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Payment;
import io.h2h.api.Problem;
import org.jspecify.annotations.Nullable;

/** A payment on its way through the steps. A rejection is final, and no step can lift a hold. */
public final class PaymentEntry {
    private final String fileId;
    private final int position;
    private final Payment submitted;
    private Payment payment;
    private @Nullable Problem problem;
    private boolean rejected;

    public PaymentEntry(String fileId, int position, Payment submitted) {
        this.fileId = fileId;
        this.position = position;
        this.submitted = submitted;
        this.payment = submitted;
    }

    /** The gateway's id of the payment at a position, from 0, of a file. */
    public static String id(String fileId, int position) {
        return fileId + "-" + (position + 1);
    }

    /** Unique, and the same after any restart. */
    public String id() {
        return id(fileId, position);
    }

    /** The place in the file, from 0. */
    public int position() {
        return position;
    }

    /** As the partner sent it. */
    public Payment submitted() {
        return submitted;
    }

    /** With the amendments so far. */
    public Payment payment() {
        return payment;
    }

    /** The host checks rights and amounts again after the last amendment, and records old and new values. */
    public void amend(Payment amended) {
        payment = requireNonNull(amended, "amended");
    }

    /** The first rejection stands. */
    public void reject(Problem reason) {
        if (!rejected) {
            problem = requireNonNull(reason, "reason");
            rejected = true;
        }
    }

    /**
     * Keeps the payment from being posted until a person has reviewed it. One release lifts all its holds, so the first
     * one's code is kept and each further reason is added to the detail.
     */
    public void hold(Problem reason) {
        if (!rejected) {
            requireNonNull(reason, "reason");
            problem = problem == null ? reason : HoldReasons.join(problem, reason);
        }
    }

    public boolean isRejected() {
        return rejected;
    }

    public boolean isHeld() {
        return problem != null && !rejected;
    }

    /** Why it is rejected or held. */
    public @Nullable Problem problem() {
        return problem;
    }
}
