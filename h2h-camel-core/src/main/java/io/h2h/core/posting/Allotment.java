package io.h2h.core.posting;

import io.h2h.api.Accounts;
import io.h2h.api.GatewayException;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.core.step.Host;
import io.h2h.core.step.Postponed;
import io.h2h.store.posting.Admission;
import io.h2h.store.posting.Breaker;
import io.h2h.store.posting.Demand;
import io.h2h.store.posting.PostingGate;
import io.h2h.store.work.Claim;
import java.time.Duration;

/** One claim's share of a provider's connections, kept current with what all nodes have agreed. */
final class Allotment {
    private static final Duration ASK_EVERY = Duration.ofMillis(100);
    private static final Duration ASK_WHILE_EMPTY = Duration.ofMillis(20);
    /** Lanes that are changing hands stand idle until both claims have asked. */
    private static final Duration ASK_WHILE_GIVING_UP = Duration.ofMillis(10);
    /** Shorter than the lanes are kept, so a node that wakes from a freeze sends nothing on lanes that have gone to others. */
    private static final Duration GOOD_FOR = PostingGate.LANES_KEPT.minusSeconds(1);
    /** If inquiries keep failing, the bank may not allow them, so now and then a payment is risked all the same. */
    private static final int FAILURES_BETWEEN_RISKS = 16;

    private final Host host;
    private final Claim claim;
    private final PostingOptions options;
    private final String provider;
    private final CoreBankingIntegration core;
    private final int partnerLimit;
    private final FreedLanes freed;
    private int lanes;
    private int held;
    private int wanted;
    private long freedWhenAsked;
    private long askedAtNanos;
    private boolean asked;
    private boolean probing;

    Allotment(PostingPhase.Shared shared, Claim claim, String provider, CoreBankingIntegration core, int partnerLimit) {
        this.host = shared.host();
        this.freed = shared.freedLanes();
        this.claim = claim;
        this.options = shared.options();
        this.provider = provider;
        this.core = core;
        this.partnerLimit = partnerLimit;
    }

    String provider() {
        return provider;
    }

    int lanes() {
        return lanes;
    }

    long goodUntilNanos() {
        return askedAtNanos + GOOD_FOR.toNanos();
    }

    /** While the circuit is open, one payment at a time finds out whether the core is back. */
    boolean isProbing() {
        return probing;
    }

    /** Asks again if it is time. Throws {@link Postponed} when posting must stop. Of the lanes that it has had, it keeps
     * those that are {@code busy}, with a request or with intents, until they are not. */
    void refresh(int requests, int busy, String anAccountId) {
        long now = System.nanoTime();
        if (asked && now - askedAtNanos < timeBetweenAsks().toNanos()) {
            return;
        }
        int coreLimit = Math.max(1, core.maxConcurrency());
        int counted = Math.max(lanes, held);
        held = Math.max(lanes, Math.min(held, busy));
        wanted = Math.min(requests, Math.min(coreLimit, partnerLimit));
        freedWhenAsked = freed.times();
        Demand demand = new Demand(provider, coreLimit, partnerLimit, wanted, held);
        Admission admission =
                host.database().call(tx -> PostingGate.ask(tx, claim, demand, options.synchronousStandby()));
        asked = true;
        askedAtNanos = now;
        if (admission instanceof Admission.Refused refused) {
            lanes = 0;
            throw new Postponed(refused.rest());
        }
        boolean wasProbing = probing;
        probing = admission instanceof Admission.Probe;
        lanes = admission instanceof Admission.Lanes granted ? granted.count() : 1;
        if (Math.max(lanes, held) < counted) {
            freed.announce();
        }
        if (!wasProbing
                && admission instanceof Admission.Probe probe
                && probe.afterDoubts()
                && probe.failures() % FAILURES_BETWEEN_RISKS != 0) {
            inquire(anAccountId);
            // The inquiry may have taken long enough for another claim to become the prober.
            asked = false;
            refresh(requests, busy, anAccountId);
        }
    }

    /** For a claim that has none. */
    void awaitLanes() throws InterruptedException {
        freed.awaitMoreThan(freedWhenAsked, ASK_WHILE_EMPTY);
    }

    void coreAnswered() {
        if (probing) {
            host.database().run(tx -> Breaker.close(tx, claim, provider));
            probing = false;
            asked = false;
        }
    }

    Postponed trip(String cause, boolean inDoubt) {
        return new Postponed(host.database().call(tx -> Breaker.trip(tx, claim, provider, cause, inDoubt)));
    }

    private Duration timeBetweenAsks() {
        boolean news = lanes < wanted && freed.times() != freedWhenAsked;
        if (lanes == 0) {
            return news ? Duration.ZERO : ASK_WHILE_EMPTY;
        }
        return news || held > lanes ? ASK_WHILE_GIVING_UP : ASK_EVERY;
    }

    /** A question that moves no money, before another payment is risked. */
    private void inquire(String accountId) {
        try {
            core.accountInquiry(accountId);
        } catch (GatewayException e) {
            if (e.problem().code().retryable()) {
                throw trip(e.problem().detail(), false);
            }
        } catch (RuntimeException e) {
            throw trip(Accounts.maskAll(e.toString()), false);
        }
    }
}
