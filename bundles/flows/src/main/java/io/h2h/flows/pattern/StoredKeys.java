package io.h2h.flows.pattern;

import io.h2h.flows.language.Expressions;
import io.h2h.flows.plan.Node;
import io.h2h.flows.run.Call;
import io.h2h.flows.run.Leg;
import io.h2h.flows.state.Keys;
import org.apache.camel.Exchange;
import org.apache.camel.Expression;
import org.apache.camel.Processor;
import org.apache.camel.processor.idempotent.IdempotentConsumer;
import org.apache.camel.spi.IdempotentRepository;
import org.apache.camel.support.service.ServiceSupport;

/** The repository of an idempotent consumer. A key has an owner, so a payment that comes again is no duplicate of itself. */
final class StoredKeys extends ServiceSupport implements IdempotentRepository {
    private final String repository;
    private final String ownerProperty;

    StoredKeys(String repository) {
        this.repository = repository;
        this.ownerProperty = "h2h.owner." + repository;
    }

    Processor consumer(Node node, Expression id, Processor steps) {
        boolean skips = node.options().flag("skipDuplicate", true);
        String sentence = node.options().text("description", "It repeats an earlier payment.");
        Expression key = Expressions.of(exchange -> Expressions.key(id, exchange));
        return new IdempotentConsumer(
                key, this, true, true, skips, node.options().flag("removeOnFailure", true), steps) {
            @Override
            protected void onDuplicateMessage(Exchange exchange, String messageId) {
                if (skips) {
                    Leg.of(exchange).journey().leaveOut(exchange, sentence);
                }
            }
        };
    }

    @Override
    public boolean add(Exchange exchange, String key) {
        Leg leg = Leg.of(exchange);
        String owner = leg.claim("key " + repository + " " + key);
        exchange.setProperty(ownerProperty, owner);
        Call call = leg.call();
        return call.inDatabase(
                tx -> keysOf(call).take(tx, key, owner, call.plan().limits().keep()));
    }

    @Override
    public boolean remove(Exchange exchange, String key) {
        Call call = Leg.of(exchange).call();
        return call.inDatabase(tx -> {
            keysOf(call).release(tx, key, String.valueOf(exchange.getProperty(ownerProperty)));
            return true;
        });
    }

    /** A key counts from the moment that it is added. */
    @Override
    public boolean confirm(String key) {
        return true;
    }

    @Override
    public boolean add(String key) {
        throw needsPartner();
    }

    @Override
    public boolean contains(String key) {
        throw needsPartner();
    }

    @Override
    public boolean remove(String key) {
        throw needsPartner();
    }

    @Override
    public void clear() {
        throw needsPartner();
    }

    private Keys keysOf(Call call) {
        return new Keys(call.partnerId(), repository);
    }

    private static UnsupportedOperationException needsPartner() {
        return new UnsupportedOperationException("Keys belong to a partner, so this needs a message");
    }
}
