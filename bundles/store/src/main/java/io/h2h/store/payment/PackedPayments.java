package io.h2h.store.payment;

import com.google.common.collect.ForwardingList;
import java.util.List;

/** A group's payments with their stored bytes made already, so that storing them keeps the connection waiting less. */
public final class PackedPayments extends ForwardingList<StoredPayment> {
    private final List<StoredPayment> payments;
    private final byte[] bytes;

    public PackedPayments(List<StoredPayment> payments) {
        this.payments = List.copyOf(payments);
        this.bytes = GroupLayout.packPayments(payments);
    }

    /** For a query that reads {@code payment_group.payments} of many groups at once. */
    public static List<StoredPayment> unpack(byte[] stored) {
        return GroupLayout.unpackPayments(stored);
    }

    static byte[] bytesOf(List<StoredPayment> payments) {
        return payments instanceof PackedPayments packed ? packed.bytes : GroupLayout.packPayments(payments);
    }

    @Override
    protected List<StoredPayment> delegate() {
        return payments;
    }
}
