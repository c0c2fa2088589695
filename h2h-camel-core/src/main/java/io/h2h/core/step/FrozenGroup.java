package io.h2h.core.step;

import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.host.step.FileScope;
import io.h2h.host.step.PaymentGate;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PackedPayments;
import io.h2h.store.payment.StoredPayment;
import java.util.ArrayList;
import java.util.List;

/**
 * A group after its last amendment, with the host's own checks of rights, amounts, limits and routes applied.
 *
 * @param verdicts the holds and rejections
 */
public record FrozenGroup(List<StoredPayment> payments, List<Change> verdicts) {
    public static FrozenGroup of(PaymentGroup group, FileScope scope) {
        PaymentGate gate = new PaymentGate(scope);
        List<StoredPayment> payments = new ArrayList<>(group.all().size());
        for (PaymentEntry entry : group.all()) {
            if (!entry.payment().equals(entry.submitted())) {
                // Validation saw the amount before the later steps amended it.
                scope.profile().rules().forEach(rule -> rule.enforce(entry, rule.checkRange(entry.payment())));
            }
            payments.add(new StoredPayment(
                    entry.submitted(), entry.payment(), entry.isRejected() ? null : gate.admit(entry)));
        }
        return new FrozenGroup(new PackedPayments(payments), verdictsOf(group));
    }

    /** After a further step: the payments are frozen anew only if it amended one. */
    public FrozenGroup after(PaymentGroup group, FileScope scope) {
        for (int i = 0; i < payments.size(); i++) {
            if (!payments.get(i).payment().equals(group.all().get(i).payment())) {
                return of(group, scope);
            }
        }
        return new FrozenGroup(payments, verdictsOf(group));
    }

    private static List<Change> verdictsOf(PaymentGroup group) {
        List<Change> verdicts = new ArrayList<>();
        for (int i = 0; i < group.all().size(); i++) {
            Change verdict = Change.verdict(i, group.all().get(i));
            if (verdict != null) {
                verdicts.add(verdict);
            }
        }
        return verdicts;
    }
}
