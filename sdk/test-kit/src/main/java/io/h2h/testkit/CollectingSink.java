package io.h2h.testkit;

import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.format.DeclaredTotals;
import io.h2h.api.format.PaymentSink;
import java.util.ArrayList;
import java.util.List;

/** Keeps all that a reader finds, in file order. Unlike the host, it does not hold declared totals against the payments. */
public final class CollectingSink implements PaymentSink {
    /** A payment that the reader found to be wrong in itself. */
    public record Rejection(Payment payment, Problem reason) {}

    /** A batch, as its header describes it. */
    public record Batch(String id, DeclaredTotals totals) {}

    private final List<Payment> accepted = new ArrayList<>();
    private final List<Rejection> rejected = new ArrayList<>();
    private final List<Batch> batches = new ArrayList<>();
    private DeclaredTotals fileTotals = DeclaredTotals.NONE;
    private String messageName = "";
    private String messageId = "";

    public List<Payment> accepted() {
        return List.copyOf(accepted);
    }

    public List<Rejection> rejected() {
        return List.copyOf(rejected);
    }

    public List<Batch> batches() {
        return List.copyOf(batches);
    }

    public DeclaredTotals fileTotals() {
        return fileTotals;
    }

    public String messageName() {
        return messageName;
    }

    public String messageId() {
        return messageId;
    }

    @Override
    public void identify(String name, String id) {
        messageName = name;
        messageId = id;
    }

    @Override
    public void declareFile(DeclaredTotals totals) {
        fileTotals = totals;
    }

    @Override
    public void startBatch(String batchId, DeclaredTotals totals) {
        batches.add(new Batch(batchId, totals));
    }

    @Override
    public void accept(Payment payment) {
        accepted.add(payment);
    }

    @Override
    public void reject(Payment payment, Problem reason) {
        rejected.add(new Rejection(payment, reason));
    }
}
