package io.h2h.mapping;

import io.h2h.api.Extension;
import io.h2h.api.InvalidSetting;
import io.h2h.host.config.Definition;
import io.h2h.host.config.DefinitionCheck;
import io.h2h.host.mapping.TransformEngine;
import io.h2h.host.mapping.TransformFailure;
import io.h2h.host.mapping.TransformSpec;
import java.util.List;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Compiles a definition's programs when it is applied. The steps that use it judge its other settings. */
@Component(property = {Extension.NAME + "=TRANSFORM", Extension.NAME + "=ACK_TEMPLATE"})
public final class CompileCheck implements DefinitionCheck {
    private final TransformEngine engine;

    @Activate
    public CompileCheck(@Reference Workers engine) {
        this.engine = engine;
    }

    @Override
    public List<Definition.Name> check(Definition definition) {
        for (String key : TransformSpec.KEYS) {
            try {
                if (definition.settings().has(key)) {
                    engine.check(TransformSpec.of(definition.settings(), key));
                }
            } catch (TransformFailure e) {
                throw new InvalidSetting(key, "cannot be used: " + e.getMessage());
            }
        }
        return List.of();
    }
}
