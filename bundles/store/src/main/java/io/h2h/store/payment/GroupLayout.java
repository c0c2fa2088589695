package io.h2h.store.payment;

import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.host.step.Routing;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bytes of a group's payments and of a journal row. Released data must stay readable: see docs/store.md. */
final class GroupLayout {
    private static final int AMENDED = 1;
    private static final int ROUTED = 2;
    private static final int OWN_BANK = 4;

    private static final int SUBMITTED_COLUMNS = 0;
    private static final int AMENDED_COLUMNS = 16;
    private static final int ROUTING_COLUMNS = 32;
    private static final int PARTY_COLUMNS = 4;
    private static final int USUAL_PAYMENT_BYTES = 160;
    private static final int USUAL_CHANGE_BYTES = 24;

    private GroupLayout() {}

    static byte[] packPayments(List<StoredPayment> payments) {
        Packer out = new Packer(payments.size() * USUAL_PAYMENT_BYTES);
        out.number(payments.size());
        for (StoredPayment stored : payments) {
            Routing routing = stored.routing();
            boolean amended = !stored.payment().equals(stored.submitted());
            out.number(
                    (amended ? AMENDED : 0) | (routing == null ? 0 : routing.ownBank() ? ROUTED | OWN_BANK : ROUTED));
            pack(out, SUBMITTED_COLUMNS, stored.submitted());
            if (amended) {
                pack(out, AMENDED_COLUMNS, stored.payment());
            }
            if (routing != null) {
                out.text(ROUTING_COLUMNS, routing.debitAccountId());
                out.text(ROUTING_COLUMNS + 1, routing.creditAccountId());
            }
        }
        return out.toBytes();
    }

    static List<StoredPayment> unpackPayments(byte[] bytes) {
        Unpacker in = new Unpacker(bytes);
        int count = in.integer();
        List<StoredPayment> payments = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int flags = in.integer();
            Payment submitted = unpack(
                    in, SUBMITTED_COLUMNS, i == 0 ? null : payments.get(i - 1).submitted());
            Payment payment = (flags & AMENDED) == 0 ? submitted : unpack(in, AMENDED_COLUMNS, null);
            Routing routing = (flags & ROUTED) == 0
                    ? null
                    : new Routing(in.text(ROUTING_COLUMNS), in.text(ROUTING_COLUMNS + 1), (flags & OWN_BANK) != 0);
            payments.add(new StoredPayment(submitted, payment, routing));
        }
        return payments;
    }

    static byte[] packChanges(List<Change> changes) {
        Packer out = new Packer(changes.size() * USUAL_CHANGE_BYTES);
        out.number(changes.size());
        for (Change change : changes) {
            Problem reason = change.reason();
            out.number(change.index());
            out.number(change.state().code());
            out.text(0, change.note());
            out.text(1, reason == null ? "" : reason.code().name());
            if (reason != null) {
                out.text(2, reason.detail());
            }
        }
        return out.toBytes();
    }

    static List<Change> unpackChanges(byte[] bytes) {
        Unpacker in = new Unpacker(bytes);
        int count = in.integer();
        List<Change> changes = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int index = in.integer();
            PaymentState state = PaymentState.of((byte) in.number());
            String note = in.text(0);
            String code = in.text(1);
            changes.add(new Change(
                    index, state, code.isEmpty() ? null : new Problem(ErrorCode.named(code), in.text(2)), note));
        }
        return changes;
    }

    private static void pack(Packer out, int column, Payment payment) {
        out.number(payment.line());
        out.text(column, payment.batchId());
        out.text(column + 1, payment.instructionId());
        out.text(column + 2, payment.reference());
        pack(out, column + 3, payment.debtor());
        pack(out, column + 7, payment.creditor());
        out.text(column + 11, payment.amount().toString());
        out.text(column + 12, payment.currency());
        out.number(payment.valueDate().toEpochDay());
        out.text(column + 13, payment.narrative());
        out.number(payment.details().size());
        payment.details().forEach((name, value) -> {
            out.text(column + 14, name);
            out.text(column + 15, value);
        });
    }

    /** The payment {@code before} in the same columns lends its debtor, which is the same as a rule. */
    private static Payment unpack(Unpacker in, int column, @Nullable Payment before) {
        return new Payment(
                in.integer(),
                in.text(column),
                in.text(column + 1),
                in.text(column + 2),
                before != null && in.skipRepeats(PARTY_COLUMNS) ? before.debtor() : unpackParty(in, column + 3),
                unpackParty(in, column + 7),
                new BigDecimal(in.text(column + 11)),
                in.text(column + 12),
                in.date(),
                in.text(column + 13),
                unpackDetails(in, column + 14));
    }

    private static void pack(Packer out, int column, Party party) {
        out.text(column, party.name());
        out.text(column + 1, party.account());
        out.text(column + 2, party.bank());
        out.text(column + 3, party.address());
    }

    private static Party unpackParty(Unpacker in, int column) {
        return new Party(in.text(column), in.text(column + 1), in.text(column + 2), in.text(column + 3));
    }

    private static Map<String, String> unpackDetails(Unpacker in, int column) {
        int count = in.integer();
        if (count <= 1) {
            return count == 0 ? Map.of() : Map.of(in.text(column), in.text(column + 1));
        }
        Map<String, String> details = new HashMap<>();
        for (int i = 0; i < count; i++) {
            details.put(in.text(column), in.text(column + 1));
        }
        return details;
    }
}
