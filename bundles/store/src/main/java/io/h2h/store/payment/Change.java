package io.h2h.store.payment;

import static java.util.Objects.requireNonNull;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.api.step.PaymentEntry;
import org.jspecify.annotations.Nullable;

/**
 * One payment's move to a new state.
 *
 * @param index the payment's place in its group
 * @param reason what the partner is told
 * @param note the core's reference once posted; for an intent its {@link #intentNote}; otherwise a cause, for operators only
 */
public record Change(
        int index, PaymentState state, @Nullable Problem reason, String note) {
    private static final Problem UNKNOWN_OUTCOME = new Problem(ErrorCode.FIN_006, "Core banking gave no clear answer.");
    private static final String IN_BATCH = " in batch ";

    public static Change intent(int index, String note) {
        return new Change(index, PaymentState.SENDING, null, note);
    }

    /** The batch's id is empty for a payment that goes singly. */
    public static String intentNote(String provider, String batchId) {
        return batchId.isEmpty() ? provider : provider + IN_BATCH + batchId;
    }

    /** Of an intent. */
    public String provider() {
        int end = note.lastIndexOf(IN_BATCH);
        return end < 0 ? note : note.substring(0, end);
    }

    /** Of an intent; empty for a payment that went singly. */
    public String batchId() {
        int start = note.lastIndexOf(IN_BATCH);
        return start < 0 ? "" : note.substring(start + IN_BATCH.length());
    }

    public static Change doubt(int index, String cause) {
        return new Change(index, PaymentState.IN_DOUBT, UNKNOWN_OUTCOME, cause);
    }

    /** The hold or rejection that the steps left on a payment; null if there is none. */
    public static @Nullable Change verdict(int index, PaymentEntry entry) {
        return entry.problem() == null
                ? null
                : new Change(
                        index, entry.isRejected() ? PaymentState.REJECTED : PaymentState.HELD, entry.problem(), "");
    }

    public static Change outcome(int index, PostingOutcome outcome, boolean ownBank) {
        if (outcome instanceof PostingOutcome.Posted posted) {
            return new Change(
                    index,
                    ownBank ? PaymentState.POSTED : PaymentState.SETTLING,
                    null,
                    String.valueOf(posted.coreReference()));
        }
        if (outcome instanceof PostingOutcome.Rejected rejected) {
            return new Change(index, PaymentState.REJECTED, rejected.reason(), "");
        }
        if (outcome instanceof PostingOutcome.NotSent notSent) {
            return new Change(index, PaymentState.READY, null, String.valueOf(notSent.cause()));
        }
        return doubt(index, String.valueOf(((PostingOutcome.InDoubt) outcome).cause()));
    }

    /** For operators: the partner's reason, and then the note. */
    public String explanation() {
        return reason == null ? note : (reason.code() + " " + reason.detail() + " " + note).strip();
    }

    public boolean isBecause(ErrorCode code) {
        return reason != null && reason.code() == code;
    }

    /** A hold on what the core may have posted, of which "no money moved" cannot be said. */
    boolean isDisputed() {
        return state == PaymentState.HELD && isBecause(ErrorCode.FIN_006);
    }

    /** Screening adds its holds to this one under the same code. A dispute outlasts any other verdict, and notes it. */
    Change afterScreening(Change verdict) {
        Problem found = requireNonNull(verdict.reason);
        if (verdict.state == PaymentState.HELD && isBecause(found.code())) {
            return verdict;
        }
        String finding = verdict.state == PaymentState.HELD ? "held" : "rejected";
        String both = note + " Screening " + finding + " it with " + found.code() + ": " + found.detail();
        return new Change(index, state, reason, both.strip());
    }

    /** What a partner or a step sees of a payment whose last change this is. */
    public PaymentResult resultFor(String paymentId, Payment payment) {
        Status status = state.status();
        Problem why = reason == null && status == Status.PDNG
                ? new Problem(ErrorCode.SYS_005, "It is being posted.")
                : reason;
        return new PaymentResult(
                paymentId, payment, status, why, status == Status.ACSC || status == Status.ACSP ? note : "");
    }
}
