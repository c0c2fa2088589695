package io.h2h.flows.run;

import static java.util.Objects.requireNonNull;

import io.h2h.flows.state.FlowTables;
import io.h2h.flows.state.Records;
import io.h2h.flows.state.Subject;
import io.h2h.store.Transaction;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.jspecify.annotations.Nullable;

/**
 * A part of a journey whose steps run one after another. So its deeds have the same names each time that it runs, and
 * one that is on record is not done again.
 */
public final class Leg {
    /** Looked up before every step, so it takes one of the fast slots, which no pattern of a flow uses. */
    private static final ExchangePropertyKey PROPERTY = ExchangePropertyKey.INTERCEPTED_ENDPOINT;

    private final Journey journey;
    private final String name;
    private final boolean tapped;
    private @Nullable Map<String, Integer> done;
    private int stacked;

    Leg(Journey journey, String name, boolean tapped) {
        this.journey = journey;
        this.name = name;
        this.tapped = tapped;
    }

    public static Leg of(Exchange exchange) {
        return (Leg) requireNonNull(exchange.getProperty(PROPERTY));
    }

    public Journey journey() {
        return journey;
    }

    public Call call() {
        return journey.call();
    }

    /** A wire tap's copy has no say in what becomes of the payment. */
    public boolean isTapped() {
        return tapped;
    }

    /** Gives a copy that goes on by itself a leg of its own. */
    public void fork(Exchange copy, String step) {
        journey.forked();
        new Leg(journey, next(step) + "/", tapped).attachTo(copy);
    }

    /** The same for a wire tap, whose copy runs on another thread. The result is to be given the copy when it ends. */
    public Consumer<Exchange> tap(Exchange copy, String step) {
        journey.forked();
        call().begin();
        Leg tap = new Leg(journey, next(step) + "/", true);
        tap.attachTo(copy);
        return ended -> {
            try {
                tap.arrived(ended, step);
            } finally {
                call().end();
            }
        };
    }

    /** Ends a forked copy. The failure of a tapped one is logged, and changes nothing for the payment. */
    public void arrived(Exchange copy, String step) {
        if (!tapped) {
            journey.arrived(copy);
            return;
        }
        Exception failure = copy.getException();
        if (failure != null && !call().isHalted()) {
            String what = "a copy of " + journey.subject().id() + " failed at " + step;
            journey.add(Failures.log(call().plan().name(), what, failure));
        }
        journey.joined();
    }

    /** The error handler owns the failure from here on, and the payment is held. */
    public void deadLetter(Throwable cause) {
        if (!call().isHalted()) {
            journey.add(Failures.log(
                    call().plan().name(), journey.subject().id() + " goes to the dead letter endpoint", cause));
            if (!tapped) {
                journey.deadLettered(cause);
            }
        }
    }

    /** A name that no other deed has, anywhere, and that this one has again after a restart. */
    public String claim(String what) {
        journey.touchState();
        return fullName(next(what));
    }

    /**
     * Does something outside the database and records its result, unless one is on record. A failure is not recorded.
     *
     * @param work is given the deed's full name
     */
    public String once(String what, UnaryOperator<String> work) {
        return unlessRecorded(what, deed -> {
            String result = work.apply(fullName(deed));
            return call().inDatabase(tx -> record(tx, deed, result));
        });
    }

    /** The same for work in the database, which is committed with its record. */
    public String atomically(String what, Function<Transaction, String> work) {
        return unlessRecorded(what, deed -> call().inDatabase(tx -> record(tx, deed, work.apply(tx))));
    }

    /** The key of the claim on top of this leg's stack, after a push or before a pop. */
    public synchronized String stackKey(boolean push) {
        int depth = push ? ++stacked : stacked;
        stacked = push ? depth : Math.max(0, depth - 1);
        return "stack " + fullName(name + depth);
    }

    public void attachTo(Exchange exchange) {
        exchange.setProperty(PROPERTY, this);
    }

    private String unlessRecorded(String what, UnaryOperator<String> work) {
        // Counted only on success, so that a second try is the same deed.
        String deed = name + what + "#" + timesDone(what, 0);
        String result = journey.recorded(deed).orElseGet(() -> call().deed(() -> work.apply(deed)));
        timesDone(what, 1);
        return result;
    }

    private String record(Transaction tx, String deed, String result) {
        Records.add(tx, journey.subject(), deed, result);
        return result;
    }

    private String next(String what) {
        return name + FlowTables.hash(what).substring(0, 12) + "#" + timesDone(what, 1);
    }

    private synchronized int timesDone(String what, int more) {
        if (done == null) {
            done = new HashMap<>();
        }
        return done.merge(what, more, Integer::sum);
    }

    private String fullName(String deed) {
        Subject subject = journey.subject();
        return subject.id() + "." + FlowTables.hash(subject.step() + " " + deed).substring(0, 24);
    }
}
