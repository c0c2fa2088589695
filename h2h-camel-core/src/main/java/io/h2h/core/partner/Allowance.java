package io.h2h.core.partner;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;

/** How many requests of one kind may be under way on this node, so that one partner cannot take all. */
final class Allowance {
    private final Multiset<String> running = HashMultiset.create();
    private final String kind;
    private final int perPartner;
    private final int inAll;

    Allowance(String kind, int perPartner, int inAll) {
        this.kind = kind;
        this.perPartner = perPartner;
        this.inAll = inAll;
    }

    /** Refuses at once with {@code SYS_007} if there is no room. */
    <T, E extends Exception> T within(String partnerId, Discretion.Work<T, E> work) throws E {
        synchronized (running) {
            if (running.count(partnerId) >= perPartner || running.size() >= inAll) {
                throw new GatewayException(ErrorCode.SYS_007, "Too many " + kind + " are under way.");
            }
            running.add(partnerId);
        }
        try {
            return work.get();
        } finally {
            synchronized (running) {
                running.remove(partnerId);
            }
        }
    }
}
