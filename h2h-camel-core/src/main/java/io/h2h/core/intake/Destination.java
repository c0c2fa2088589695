package io.h2h.core.intake;

import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.core.step.FrozenGroup;
import java.util.List;

/** Where an intake pass puts its groups. It is called by one thread at a time, in file order. */
interface Destination {
    /** Rejects or holds the payments that repeat another. */
    void takeKeys(List<PaymentEntry> entries);

    void put(PaymentGroup group, FrozenGroup frozen);
}
