package io.h2h.flows;

import io.h2h.api.InvalidSetting;
import io.h2h.flows.language.Jsonata;
import io.h2h.flows.plan.Plan;
import io.h2h.flows.plan.Snippet;
import io.h2h.host.config.Definition;
import io.h2h.host.config.DefinitionCheck;
import io.h2h.host.config.Phase;
import io.h2h.host.mapping.TransformEngine;
import io.h2h.host.mapping.TransformFailure;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Refuses a bad flow when it is applied. */
final class FlowCheck implements DefinitionCheck {
    private final Workshop workshop;
    private final Supplier<Optional<TransformEngine>> engine;

    FlowCheck(Workshop workshop, Supplier<Optional<TransformEngine>> engine) {
        this.workshop = workshop;
        this.engine = engine;
    }

    @Override
    public List<Definition.Name> check(Definition definition) {
        Plan plan = Plan.of(definition);
        workshop.tryOut(plan);
        for (Snippet snippet : plan.snippets()) {
            if (snippet.language().equals(Jsonata.NAME)) {
                compile(snippet);
            }
        }
        return List.of();
    }

    @Override
    public void checkPlace(Definition flow, Phase phase) {
        Plan.of(flow).checkPlace(phase);
    }

    private void compile(Snippet snippet) {
        try {
            engine.get()
                    .orElseThrow(
                            () -> new InvalidSetting(snippet.path(), "is JSONata, which needs the feature h2h-mapping"))
                    .check(Jsonata.spec(snippet.text()));
        } catch (TransformFailure e) {
            throw new InvalidSetting(snippet.path(), "is not valid JSONata: " + e.getMessage());
        }
    }
}
