package io.h2h.store.posting;

import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/** Divides a provider's connections evenly among partners, and a partner's among its claims. What one leaves, others get. */
final class LaneShares {
    /** Another claim that is posting through the provider. */
    record Holder(String partnerId, int lanes, int wanted) {}

    private LaneShares() {}

    static int grant(String partnerId, Demand demand, List<Holder> others) {
        List<Holder> siblings = others.stream()
                .filter(other -> other.partnerId().equals(partnerId))
                .toList();
        long partners = 1
                + others.stream()
                        .map(Holder::partnerId)
                        .filter(other -> !other.equals(partnerId))
                        .distinct()
                        .count();
        int claims = 1 + siblings.size();
        int ofCore = Math.max(
                (int) (demand.coreLimit() / partners / claims), demand.coreLimit() - sum(others, Holder::wanted));
        int ofPartner = Math.max(demand.partnerLimit() / claims, demand.partnerLimit() - sum(siblings, Holder::wanted));
        // With fewer lanes than claims, a partner that has one gives way to a partner that has none.
        boolean giveWay = sum(siblings, Holder::lanes) > 0
                && others.stream()
                        .collect(Collectors.groupingBy(Holder::partnerId, Collectors.summingInt(Holder::lanes)))
                        .containsValue(0);
        int fair = Math.max(giveWay ? 0 : 1, Math.min(demand.wanted(), Math.min(ofCore, ofPartner)));
        int free = Math.min(
                demand.coreLimit() - sum(others, Holder::lanes), demand.partnerLimit() - sum(siblings, Holder::lanes));
        return Math.max(0, Math.min(fair, free));
    }

    private static int sum(List<Holder> holders, ToIntFunction<Holder> field) {
        return holders.stream().mapToInt(field).sum();
    }
}
