package io.h2h.flows.run;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.flows.content.PaymentView;
import io.h2h.flows.state.Records;
import io.h2h.flows.state.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.AsyncProcessor;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;

/**
 * The way of one subject through a flow, with all the copies made of its message. Copies share its one outcome, so
 * none can become a payment of its own.
 */
public final class Journey {
    private final Call call;
    private final Subject subject;
    private final boolean resumed;
    private final Exchange own;
    private final List<Effect> effects = new ArrayList<>(0);
    private @Nullable PaymentView payment;
    private @Nullable Throwable failure;
    private @Nullable Problem leftOut;
    private Effect.@Nullable Verdict deadLetter;
    private boolean stopped;
    private boolean touchedState;
    private int open = 1;
    private int steps;

    /** A resumed journey was under way before, and may have deeds on record. */
    public Journey(Call call, Subject subject, boolean resumed, Exchange own) {
        this.call = call;
        this.subject = subject;
        this.resumed = resumed;
        this.own = own;
        if (own.getIn().getBody() instanceof PaymentView view) {
            payment = view;
            own.setProperty(PaymentView.PROPERTY, view);
        }
        new Leg(this, "", false).attachTo(own);
    }

    public Call call() {
        return call;
    }

    public Subject subject() {
        return subject;
    }

    public void start(AsyncProcessor route) {
        call.begin();
        route.process(own, sync -> {
            try {
                arrived(own);
            } finally {
                call.end();
            }
        });
    }

    /** Complete once the call has ended. */
    public List<Effect> effects() {
        return effects;
    }

    public synchronized Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    public synchronized void add(Effect effect) {
        effects.add(effect);
    }

    public synchronized PaymentView amend(Map<?, ?> fields) {
        if (payment == null) {
            throw new IllegalStateException("An aggregate cannot amend its payments; it can hold or reject them");
        }
        payment = payment.amended(fields);
        effects.add(new Effect.Amend(fields));
        return payment;
    }

    /** Ends the way of a message that a filter did not let through. A copy just goes on, as it does in Camel. */
    public synchronized void leaveOut(Exchange exchange, String sentence) {
        if (isOwn(exchange)) {
            leftOut = new Problem(ErrorCode.VAL_019, sentence);
            exchange.setRouteStop(true);
        }
    }

    /** Says that a copy will go on by itself, and is to be waited for. */
    synchronized void forked() {
        open++;
    }

    /** Takes note of how the subject's message, or a copy that was {@linkplain #forked forked}, has ended. */
    synchronized void arrived(Exchange exchange) {
        if (failure == null) {
            failure = exchange.getException();
        }
        stopped |= exchange.isRouteStop() && isOwn(exchange);
        if (failure != null && Failures.mayPass(failure)) {
            call.halt(Failures.find(failure, GatewayException.class).orElseThrow());
        }
        joined();
    }

    /** Counts a step; false if it is one too many. It is only a brake on runaway flows, so copies on other threads may miscount. */
    public boolean step() {
        return ++steps <= call.plan().limits().steps();
    }

    /** A file has any number of fragments, and each may take as many steps as a payment. */
    public void resetSteps() {
        steps = 0;
    }

    synchronized void deadLettered(Throwable cause) {
        deadLetter = deadLetter == null ? Failures.verdict(cause) : deadLetter;
    }

    synchronized void joined() {
        if (--open > 0 || call.isHalted()) {
            return;
        }
        decide();
        if (touchedState || (!effects.isEmpty() && call.plan().hasOutsideEffects())) {
            try {
                call.inDatabase(tx -> {
                    Records.add(tx, subject, Records.OUTCOME, Effect.toJson(effects));
                    return true;
                });
            } catch (RuntimeException e) {
                call.halt(e);
            }
        }
    }

    synchronized Optional<String> recorded(String deed) {
        touchedState = true;
        return resumed ? call.inDatabase(tx -> Records.find(tx, subject, deed)) : Optional.empty();
    }

    synchronized void touchState() {
        touchedState = true;
    }

    private void decide() {
        if (failure != null) {
            if (call.plan().reach().forFile()) {
                return;
            }
            Effect.Verdict verdict = Failures.verdict(failure);
            effects.add(verdict);
            if (!verdict.rejects()) {
                effects.add(Failures.log(call.plan().name(), subject.id() + " is held", failure));
            }
        } else if (leftOut != null) {
            effects.add(new Effect.Verdict(true, leftOut));
        } else if (deadLetter != null) {
            effects.add(deadLetter);
        } else if (stopped && effects.stream().noneMatch(Effect.Verdict.class::isInstance)) {
            effects.add(new Effect.Verdict(
                    true,
                    new Problem(
                            ErrorCode.VAL_019,
                            "It was stopped by " + call.plan().name() + ".")));
        }
    }

    /** Camel's routing slip, loop and failover pass on copies that keep the id, and stand for the message itself. */
    private boolean isOwn(Exchange exchange) {
        return exchange.getExchangeId().equals(own.getExchangeId());
    }
}
