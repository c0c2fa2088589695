package io.h2h.flows.pattern;

import io.h2h.flows.content.Snapshots;
import io.h2h.flows.plan.Limits;
import io.h2h.flows.run.Leg;
import io.h2h.flows.state.Claims;
import org.apache.camel.AsyncCallback;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Processor;
import org.apache.camel.spi.ClaimCheckRepository;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.apache.camel.support.service.ServiceSupport;
import org.jspecify.annotations.Nullable;

/** The repository of a claim check, for one message. Keys are the partner's; the stack is the payment's own. */
final class StoredClaims extends ServiceSupport implements ClaimCheckRepository {
    private static final String KEYED = "key ";

    private final Leg leg;
    private final CamelContext camel;
    private final String step;
    private final Claims claims;

    private StoredClaims(Exchange exchange, String step) {
        this.leg = Leg.of(exchange);
        this.camel = exchange.getContext();
        this.step = step;
        this.claims = new Claims(leg.call().partnerId());
    }

    /** Gives Camel's claim check this repository in place of its own, which is in memory. */
    static Processor around(Processor claimCheck, String step) {
        return new DelegateAsyncProcessor(claimCheck) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                exchange.setProperty(ExchangePropertyKey.CLAIM_CHECK_REPOSITORY, new StoredClaims(exchange, step));
                return processor.process(exchange, callback);
            }
        };
    }

    @Override
    public boolean add(String key, Exchange exchange) {
        put(keyed(key), exchange);
        return true;
    }

    @Override
    public boolean contains(String key) {
        return get(key) != null;
    }

    @Override
    public @Nullable Exchange get(String key) {
        return fetch(keyed(key), false);
    }

    @Override
    public @Nullable Exchange getAndRemove(String key) {
        return fetch(keyed(key), true);
    }

    @Override
    public void push(Exchange exchange) {
        put(leg.stackKey(true), exchange);
    }

    @Override
    public @Nullable Exchange pop() {
        return fetch(leg.stackKey(false), true);
    }

    @Override
    public void clear() {
        throw new UnsupportedOperationException("Claims expire by themselves");
    }

    private static String keyed(@Nullable String key) {
        if (key == null || key.isEmpty()) {
            throw new IllegalArgumentException("The claim check has no key");
        }
        return KEYED + key;
    }

    private void put(String key, Exchange exchange) {
        Limits limits = leg.call().plan().limits();
        leg.atomically(step, tx -> {
            claims.put(tx, key, Snapshots.of(exchange.getIn(), limits), limits.keep());
            return "";
        });
    }

    private @Nullable Exchange fetch(String key, boolean remove) {
        String message = leg.atomically(step, tx -> claims.get(tx, key, remove).orElse(""));
        return message.isEmpty() ? null : Snapshots.restore(message, camel);
    }
}
