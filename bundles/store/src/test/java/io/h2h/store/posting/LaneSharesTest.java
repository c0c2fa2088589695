package io.h2h.store.posting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** Claims come, ask in any order and go, as they do under the gate's lock. */
class LaneSharesTest {
    private static final int SEEDS = 500;
    private static final int ROUNDS_TO_SETTLE = 4;

    @Test
    void noLimitIsEverExceeded() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Crowd crowd = new Crowd(seed);
            for (int step = 0; step < 100; step++) {
                crowd.stir();
                assertThat(crowd.lanes(claim -> true)).as("seed %d", seed).isLessThanOrEqualTo(crowd.coreLimit);
                for (int partner = 0; partner < crowd.partnerLimits.length; partner++) {
                    assertThat(crowd.lanesOf(partner))
                            .as("seed %d", seed)
                            .isLessThanOrEqualTo(crowd.partnerLimits[partner]);
                }
            }
        }
    }

    @Test
    void everyPartnerSoonHasALaneWhileThereIsOneForEach() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Crowd crowd = new Crowd(seed);
            for (int step = 0; step < 30; step++) {
                crowd.stir();
            }
            crowd.settle();
            if (crowd.partnerLimits.length <= crowd.coreLimit) {
                for (Asker claim : crowd.claims) {
                    assertThat(crowd.lanesOf(claim.partner)).as("seed %d", seed).isPositive();
                }
            }
        }
    }

    @Test
    void whatOnePartnerLeavesAnotherGets() {
        Demand greedy = new Demand("core", 64, 64, 64, 0);
        assertThat(LaneShares.grant("A", greedy, List.of())).isEqualTo(64);
        assertThat(LaneShares.grant("A", greedy, List.of(new LaneShares.Holder("B", 10, 10))))
                .isEqualTo(54);
        assertThat(LaneShares.grant("A", greedy, List.of(new LaneShares.Holder("B", 0, 64))))
                .isEqualTo(32);
    }

    private static final class Asker {
        final int partner;
        final int wanted;
        int lanes;

        Asker(int partner, int wanted) {
            this.partner = partner;
            this.wanted = wanted;
        }
    }

    private static final class Crowd {
        final int coreLimit;
        final int[] partnerLimits;
        final List<Asker> claims = new ArrayList<>();
        private final Random random;

        Crowd(int seed) {
            random = new Random(seed * 7919L);
            coreLimit = 1 + random.nextInt(random.nextBoolean() ? 8 : 100);
            partnerLimits = random.ints(1 + random.nextInt(4), 1, 80).toArray();
        }

        void stir() {
            int dice = random.nextInt(10);
            if (claims.isEmpty() || (dice < 3 && claims.size() < 16)) {
                int partner = random.nextInt(partnerLimits.length);
                claims.add(new Asker(
                        partner, Math.min(1 + random.nextInt(100), Math.min(coreLimit, partnerLimits[partner]))));
            } else if (dice == 3) {
                claims.remove(random.nextInt(claims.size()));
            } else {
                ask(claims.get(random.nextInt(claims.size())));
            }
        }

        void settle() {
            for (int round = 0; round < ROUNDS_TO_SETTLE; round++) {
                Collections.shuffle(claims, random);
                claims.forEach(this::ask);
            }
        }

        int lanesOf(int partner) {
            return lanes(claim -> claim.partner == partner);
        }

        int lanes(Predicate<Asker> which) {
            return claims.stream().filter(which).mapToInt(claim -> claim.lanes).sum();
        }

        private void ask(Asker claim) {
            List<LaneShares.Holder> others = claims.stream()
                    .filter(other -> !other.equals(claim))
                    .map(other -> new LaneShares.Holder("P" + other.partner, other.lanes, other.wanted))
                    .toList();
            claim.lanes = LaneShares.grant(
                    "P" + claim.partner,
                    new Demand("core", coreLimit, partnerLimits[claim.partner], claim.wanted, claim.lanes),
                    others);
            assertThat(claim.lanes).isBetween(0, claim.wanted);
        }
    }
}
