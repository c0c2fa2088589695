package io.h2h.transform.spec;

import io.h2h.api.Extension;
import io.h2h.host.config.Definition;
import io.h2h.host.config.DefinitionCheck;
import io.h2h.host.mapping.TransformSpec;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Judges a transform's keys. Its engine judges the programs. */
@Component(property = Extension.NAME + "=TRANSFORM")
public final class TransformCheck implements DefinitionCheck {
    @Override
    public List<Definition.Name> check(Definition transform) {
        transform.settings().allowOnly("engine", SpecReader.SPEC, SpecRun.TOTALS, "timeLimit");
        TransformSpec.of(transform.settings(), SpecReader.SPEC);
        return List.of();
    }
}
