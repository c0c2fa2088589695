package io.h2h.core.registry;

import java.util.List;
import java.util.Set;

/**
 * For whom an offer is chosen.
 *
 * @param partner empty for nobody in particular
 * @param kept the file's own versions of steps, as {@link #keep} writes them; each is used while it is in service
 * @param rehearsed origins that count as promoted, and beat other versions of their bundle
 */
public record Selection(String partner, List<String> kept, Set<String> rehearsed) {
    public static Selection of(String partner) {
        return new Selection(partner, List.of(), Set.of());
    }

    public static String keep(Offer step) {
        return step.name() + "=" + step.origin();
    }

    boolean keeps(Offer offer) {
        return offer.kind() == Kind.STEP && kept.contains(keep(offer));
    }
}
