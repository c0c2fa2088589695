package io.h2h.core.intake;

import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.core.step.FrozenGroup;
import java.util.List;

/** Where an intake pass puts its groups.  Each method is called in file order. */
interface Destination {
    /** Gets ready, on another thread than the rest, to reject or hold the payments that repeat another. */
    Runnable prepareKeys(List<PaymentEntry> entries);

    void put(PaymentGroup group, FrozenGroup frozen);
}
