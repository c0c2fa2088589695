package io.h2h.core.step;

import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.host.step.FileScope;
import io.h2h.host.step.PaymentGate;
import io.h2h.host.step.Routing;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.StoredPayment;
import java.util.ArrayList;
import java.util.List;

/**
 * A group after its last amendment, with the host's own checks of rights, amounts and routes applied.
 *
 * @param verdicts the holds and rejections
 */
public record FrozenGroup(List<StoredPayment> payments, List<Change> verdicts) {
    public static FrozenGroup of(PaymentGroup group, FileScope scope) {
        PaymentGate gate = new PaymentGate(scope);
        List<StoredPayment> payments = new ArrayList<>(group.all().size());
        List<Change> verdicts = new ArrayList<>();
        for (PaymentEntry entry : group.all()) {
            if (!entry.payment().equals(entry.submitted())) {
                // Validation saw the amount before the later steps amended it.
                scope.profile().rules().forEach(rule -> rule.enforce(entry, rule.checkRange(entry.payment())));
            }
            Routing routing = entry.isRejected() ? null : gate.admit(entry);
            Change verdict = Change.verdict(payments.size(), entry);
            if (verdict != null) {
                verdicts.add(verdict);
            }
            payments.add(new StoredPayment(entry.submitted(), entry.payment(), routing));
        }
        return new FrozenGroup(payments, verdicts);
    }
}
