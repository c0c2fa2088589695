package io.h2h.flows.run;

import static java.util.Objects.requireNonNull;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.StepContext;
import io.h2h.flows.content.PaymentView;
import io.h2h.flows.content.Values;
import io.h2h.host.step.PhaseEvents;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What a flow has decided. Effects are gathered while it runs, and applied by the host's thread when it has ended. */
public sealed interface Effect {
    record Amend(Map<?, ?> fields) implements Effect {}

    record Verdict(boolean rejects, Problem reason) implements Effect {}

    /** An event for the audit trail and its channels, or with the code {@link #NOTE} a line in the file's trace. */
    record Publish(String code, String text) implements Effect {
        public static final String NOTE = "NOTE";

        public void to(StepContext context) {
            if (code.equals(NOTE)) {
                context.note(text);
            } else {
                ((PhaseEvents) context).publish(code, text);
            }
        }
    }

    default void applyTo(PaymentEntry entry, StepContext context) {
        if (this instanceof Amend amend) {
            entry.amend(new PaymentView(entry).amended(amend.fields()).payment());
        } else if (this instanceof Verdict verdict) {
            Consumer<Problem> decide = verdict.rejects() ? entry::reject : entry::hold;
            decide.accept(Problem.at(
                    entry.payment(), verdict.reason().code(), verdict.reason().detail()));
        } else {
            ((Publish) this).to(context);
        }
    }

    static String toJson(List<Effect> effects) {
        return Values.toJson(effects.stream().map(Effect::toWords).toList());
    }

    static List<Effect> fromJson(String json) {
        return ((List<?>) requireNonNull(Values.fromJson(json)))
                .stream().map(words -> fromWords((List<?>) words)).toList();
    }

    private static List<?> toWords(Effect effect) {
        if (effect instanceof Amend amend) {
            return List.of("amend", amend.fields());
        }
        if (effect instanceof Verdict verdict) {
            return List.of(
                    verdict.rejects() ? "reject" : "hold",
                    verdict.reason().code().name(),
                    verdict.reason().detail());
        }
        return List.of("publish", ((Publish) effect).code(), ((Publish) effect).text());
    }

    private static Effect fromWords(List<?> words) {
        return switch (words.get(0).toString()) {
            case "amend" -> new Amend((Map<?, ?>) words.get(1));
            case "publish" -> new Publish(words.get(1).toString(), words.get(2).toString());
            default ->
                new Verdict(
                        words.get(0).equals("reject"),
                        new Problem(
                                ErrorCode.named(words.get(1).toString()),
                                words.get(2).toString()));
        };
    }
}
