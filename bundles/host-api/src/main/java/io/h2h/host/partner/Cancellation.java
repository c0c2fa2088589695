package io.h2h.host.partner;

/**
 * How the payments that a cancellation named stand after it. Each is counted once.
 *
 * @param cancelled by this request
 * @param cancelledBefore by an earlier one
 * @param rejected for another reason
 * @param tooLate sent to core banking, or possibly so
 */
public record Cancellation(long cancelled, long cancelledBefore, long rejected, long tooLate) {
    public static final Cancellation NONE = new Cancellation(0, 0, 0, 0);

    public Cancellation plus(Cancellation other) {
        return new Cancellation(
                cancelled + other.cancelled,
                cancelledBefore + other.cancelledBefore,
                rejected + other.rejected,
                tooLate + other.tooLate);
    }

    public String sentence() {
        return "Cancelled: " + cancelled + "." + count("Cancelled before", cancelledBefore)
                + count("Rejected before", rejected) + count("Too late to cancel", tooLate);
    }

    private static String count(String what, long payments) {
        return payments == 0 ? "" : " " + what + ": " + payments + ".";
    }
}
