package io.h2h.flows;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.h2h.api.ErrorCode;
import io.h2h.api.ExchangeProperties;
import io.h2h.api.Problem;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.api.step.StepContext;
import io.h2h.flows.content.PaymentView;
import io.h2h.flows.run.Call;
import io.h2h.flows.run.Effect;
import io.h2h.flows.run.Journey;
import io.h2h.flows.state.Groups;
import io.h2h.flows.state.Records;
import io.h2h.flows.state.Subject;
import io.h2h.host.step.LongCall;
import io.h2h.host.step.StepWaits;
import io.h2h.store.file.FileIds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.camel.Exchange;
import org.apache.camel.Predicate;

/** Sends a group of payments through a flow, one message each, and applies what the flow decided. */
final class PaymentRun {
    /** A completed aggregation wakes the file; this is for when that is missed. */
    private static final Duration LOOK_AGAIN = Duration.ofMinutes(1);

    private final Workshop workshop;
    private final Flow flow;
    private final Exchange host;
    private final StepContext context;
    private final List<PaymentEntry> entries;
    private final Call call;
    private final long fileId;
    private final int step;

    /** One for each entry that went into the flow, in this call or an earlier one. */
    private final List<Decided> decided = new ArrayList<>();

    private record Decided(PaymentEntry entry, List<Effect> effects) {}

    PaymentRun(Workshop workshop, Flow flow, Exchange host) {
        this.workshop = workshop;
        this.flow = flow;
        this.host = host;
        context = StepContext.of(host);
        entries = PaymentGroup.of(host).open();
        call = workshop.newCall(flow.plan(), context.partnerId());
        fileId = FileIds.parse(context.fileId()).orElseThrow();
        step = (Integer) requireNonNull(host.getProperty(ExchangeProperties.STEP_INDEX));
    }

    /** Those that would have gone into the flow. */
    void rejectAll(Problem reason) {
        Predicate applies = flow.condition(context.settings());
        entries.stream()
                .filter(entry -> applies.matches(FlowStep.messageFor(flow, host, new PaymentView(entry))))
                .forEach(entry -> entry.reject(reason));
    }

    void run() {
        if (entries.isEmpty()) {
            return;
        }
        LongCall progress = (LongCall) context;
        if (!flow.plan().hasOutsideEffects()) {
            flow.runAlone(call, () -> launch(Map.of(), progress));
            apply();
            return;
        }
        Subject first = subjectOf(entries.get(0));
        int last = entries.get(entries.size() - 1).position();
        Map<Integer, String> begun = call.inDatabase(tx -> Records.begun(tx, first, last));
        call.runAside(workshop.threads(), () -> launch(begun, progress), () -> {
            progress.signOfLife();
            progress.letGoIfAsked();
        });
        addAggregations(call.inDatabase(tx -> Groups.shares(tx, first, last)));
        apply();
    }

    private void launch(Map<Integer, String> begun, LongCall progress) {
        Predicate applies = flow.condition(context.settings());
        for (int i = 0; i < entries.size() && !call.isHalted(); i++) {
            PaymentEntry entry = entries.get(i);
            String outcome = begun.isEmpty() ? null : begun.get(entry.position());
            if (outcome != null && !outcome.isEmpty()) {
                decided.add(new Decided(entry, Effect.fromJson(outcome)));
                continue;
            }
            Exchange message = FlowStep.messageFor(flow, host, new PaymentView(entry));
            if (applies.matches(message)) {
                Journey journey = new Journey(call, subjectOf(entry), outcome != null, message);
                decided.add(new Decided(entry, journey.effects()));
                journey.start(flow.entrance());
            }
            if (i % 16 == 0) {
                progress.signOfLife();
            }
        }
    }

    /** A payment shares the verdict of each group that it is in, and is not decided before all of them are. */
    private void addAggregations(List<Groups.Share> shares) {
        Map<Integer, PaymentEntry> byPosition = Maps.uniqueIndex(entries, PaymentEntry::position);
        for (Groups.Share share : shares) {
            PaymentEntry entry = byPosition.get(share.position());
            if (entry == null) {
                continue;
            }
            if (share.outcome().isEmpty()) {
                throw new StepWaits(
                        LOOK_AGAIN,
                        new Problem(
                                ErrorCode.SYS_011,
                                "Payments wait for others in " + flow.plan().name() + "."));
            }
            decided.add(new Decided(entry, Effect.fromJson(share.outcome())));
        }
    }

    private void apply() {
        for (Decided payment : decided) {
            for (Effect effect : payment.effects()) {
                effect.applyTo(payment.entry(), context);
            }
        }
    }

    private Subject subjectOf(PaymentEntry entry) {
        return new Subject(fileId, step, entry.position());
    }
}
