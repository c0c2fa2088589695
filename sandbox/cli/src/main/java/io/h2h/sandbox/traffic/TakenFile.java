package io.h2h.sandbox.traffic;

import java.util.BitSet;

/** A file as the gateway took it, under one id, with what the ledger and its reports say of each position. */
public final class TakenFile {
    private final String id;
    private final SentFile sent;
    private final PaymentRun run;
    private final BitSet posted = new BitSet();
    private final BitSet toldPaid = new BitSet();
    private final BitSet toldRejected = new BitSet();
    private boolean settled;

    TakenFile(String id, SentFile sent, PaymentRun run) {
        this.id = id;
        this.sent = sent;
        this.run = run;
    }

    /** The positions that the ledger has under this file's id. */
    public BitSet posted() {
        return posted;
    }

    public BitSet toldPaid() {
        return toldPaid;
    }

    public BitSet toldRejected() {
        return toldRejected;
    }

    /** Whether the reports give each of its payments a final status, or refuse it as a whole. */
    public boolean isSettled() {
        return settled;
    }

    void noteSettled() {
        settled = true;
    }

    public String paymentId(int position) {
        return id + "-" + position;
    }

    String describe() {
        return sent.name() + " (" + id + ")";
    }

    PaymentRun run() {
        return run;
    }
}
