package io.h2h.core.step;

import com.google.common.base.Ascii;
import io.h2h.core.registry.Kind;
import io.h2h.core.registry.Offer;
import io.h2h.host.operator.Trace;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers the audit events of one phase's steps. Each is given out once. */
final class PhaseTrail {
    private static final int MAX_NOTES = 200;
    private static final int MAX_NOTE_CHARS = 1000;
    private static final int MAX_PUBLISHED = 10_000;

    private record Calls(Instant first, int count) {}

    private final Host host;
    private final Map<PinnedStep, Calls> calls = new HashMap<>();
    private final List<Trace.Event> notes = new ArrayList<>();
    private final List<Trace.Event> published = new ArrayList<>();
    private final Set<Offer> named = new HashSet<>();

    PhaseTrail(Host host) {
        this.host = host;
    }

    synchronized void called(PinnedStep step) {
        calls.merge(step, new Calls(now(), 1), (before, one) -> new Calls(before.first(), before.count() + 1));
    }

    synchronized void note(PinnedStep step, String text) {
        if (notes.size() < MAX_NOTES) {
            notes.add(event(step, now(), "NOTE", Ascii.truncate(text, MAX_NOTE_CHARS, "...")));
        }
    }

    synchronized void publish(PinnedStep step, String code, String text) {
        if (published.size() == MAX_PUBLISHED) {
            throw new IllegalStateException("A phase may publish at most " + MAX_PUBLISHED + " events");
        }
        published.add(event(step, now(), code, text));
    }

    synchronized List<Trace.Event> takePublished() {
        List<Trace.Event> taken = List.copyOf(published);
        published.clear();
        return taken;
    }

    /** An event for each of these steps that has run, and for each extension among the offers; then the notes. */
    synchronized List<Trace.Event> take(List<PinnedStep> succeeded, List<Offer> offers) {
        List<Trace.Event> events = new ArrayList<>();
        for (PinnedStep step : succeeded) {
            Calls made = calls.get(step);
            if (made != null) {
                events.add(event(step, made.first(), "STEP_OK", made.count() == 1 ? "" : made.count() + " groups"));
            }
        }
        calls.clear();
        for (Offer offer : offers) {
            if (offer.kind() != Kind.STEP && named.add(offer)) {
                events.add(new Trace.Event(
                        now(), host.node(), "EXTENSION_USED", offer.kind().describe(offer.name()), offer.origin(), ""));
            }
        }
        events.addAll(notes);
        notes.clear();
        return events;
    }

    private Instant now() {
        return host.clock().instant();
    }

    private Trace.Event event(PinnedStep step, Instant at, String event, String detail) {
        return new Trace.Event(at, host.node(), event, step.code(), step.offer().origin(), detail);
    }
}
