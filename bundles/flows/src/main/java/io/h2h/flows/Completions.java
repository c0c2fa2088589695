package io.h2h.flows;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.flows.pattern.Aggregator;
import io.h2h.flows.run.Call;
import io.h2h.flows.run.Effect;
import io.h2h.flows.run.Failures;
import io.h2h.flows.run.Journey;
import io.h2h.flows.state.Group;
import io.h2h.flows.state.Groups;
import io.h2h.flows.state.Records;
import io.h2h.flows.state.Subject;
import io.h2h.host.config.Definition;
import io.h2h.host.config.Definitions;
import io.h2h.host.operator.ThisNode;
import io.h2h.host.operator.Trace;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Completes aggregations: sends each closed group through its steps, once, and wakes the files that wait for it. */
final class Completions {
    private static final Logger LOG = LoggerFactory.getLogger(Completions.class);
    private static final int WORKERS = 2;
    private static final int MAX_ATTEMPTS = 10;
    private static final Duration AFTER_FAULT = Duration.ofSeconds(10);

    private final Workshop workshop;
    private final Definitions definitions;
    private final ThisNode node;
    private final Semaphore workers = new Semaphore(WORKERS);
    private volatile boolean stopping;

    Completions(Workshop workshop, Definitions definitions, ThisNode node) {
        this.workshop = workshop;
        this.definitions = definitions;
        this.node = node;
    }

    /** Called a few times a second. The work itself runs on other threads. */
    void look() {
        Map<String, Integer> current = allStopped();
        definitions.current(Definition.Kind.FLOW).forEach(flow -> current.put(flow.name(), flow.version()));
        boolean due = workshop.database().call(tx -> {
            Groups.closeOnStop(tx, current);
            Groups.wakeFiles(tx);
            return Groups.closeOverdue(tx);
        });
        if (due && workers.tryAcquire()) {
            workshop.threads().execute(this::work);
        }
    }

    /** Lets calls that have left end, and closes the groups that end with a stop. Whoever runs next completes them. */
    void stop(Duration patience) {
        stopping = true;
        if (!Uninterruptibles.tryAcquireUninterruptibly(workers, WORKERS, patience)) {
            LOG.warn("An aggregation is left to whoever runs next");
        }
        workshop.database().run(tx -> Groups.closeOnStop(tx, allStopped()));
    }

    /** Each flow with a version that is past all of its own. */
    private Map<String, Integer> allStopped() {
        return new HashMap<>(Maps.asMap(definitions.everNamed(Definition.Kind.FLOW), name -> Integer.MAX_VALUE));
    }

    private void work() {
        try {
            boolean found = true;
            while (found && !stopping) {
                found = completeNext();
            }
        } catch (RuntimeException e) {
            if (!stopping) {
                LOG.warn("An aggregation cannot be completed now: {}", Failures.describe(e));
            }
        } finally {
            workers.release();
        }
    }

    /** False if none is due. A group whose result cannot be stored goes to the back, or it would hold up all others. */
    private boolean completeNext() {
        List<Group> claimed = new ArrayList<>();
        try {
            workshop.database()
                    .run(tx -> Groups.claimClosed(tx).ifPresent(group -> {
                        claimed.add(group);
                        attempt(tx, group);
                    }));
            return !claimed.isEmpty();
        } catch (RuntimeException e) {
            if (!stopping) {
                claimed.forEach(group -> workshop.database().run(tx -> Groups.retryLater(tx, group, AFTER_FAULT)));
            }
            throw e;
        }
    }

    private void attempt(Transaction tx, Group group) {
        List<Effect> effects;
        try {
            effects = run(tx, group);
        } catch (RuntimeException e) {
            if (stopping) {
                throw e;
            }
            if (group.attempts() < MAX_ATTEMPTS) {
                LOG.warn(
                        "Aggregation {} of {} is tried again: {}",
                        group.id(),
                        group.aggregator().flow(),
                        Failures.describe(e));
                Groups.retryLater(tx, group, Duration.ofSeconds(1L << group.attempts()));
                return;
            }
            effects = List.of(
                    Failures.verdict(e),
                    Failures.log(group.aggregator().flow(), "aggregation " + group.id() + " is given up", e));
        }
        List<Trace.Event> events = new ArrayList<>();
        List<Effect> forPayments = new ArrayList<>();
        for (Effect effect : effects) {
            if (effect instanceof Effect.Publish publish && !publish.code().equals(Effect.Publish.NOTE)) {
                events.add(node.event(publish.code(), publish.text()));
            } else {
                forPayments.add(effect);
            }
        }
        AuditTrail.add(tx, AuditTrail.NO_FILE, events);
        Groups.complete(tx, group, Effect.toJson(forPayments));
    }

    private List<Effect> run(Transaction tx, Group group) {
        Subject subject = Subject.ofGroup(group.id());
        Optional<String> known = Records.find(tx, subject, Records.OUTCOME);
        if (known.isPresent()) {
            return Effect.fromJson(known.get());
        }
        Group.Aggregator owner = group.aggregator();
        Definition definition = definitions
                .version(Definition.Kind.FLOW, owner.flow(), owner.version())
                .orElseThrow();
        return workshop.with(definition, flow -> {
            Aggregator aggregator = flow.aggregator(owner.node());
            Call call = workshop.newCall(flow.plan(), owner.partnerId());
            Journey journey = new Journey(call, subject, true, aggregator.resultOf(tx, group, flow.camel()));
            call.runAside(workshop.threads(), () -> journey.start(aggregator.steps()), () -> {
                if (stopping) {
                    throw new IllegalStateException("The flows are stopping");
                }
            });
            return journey.effects();
        });
    }
}
