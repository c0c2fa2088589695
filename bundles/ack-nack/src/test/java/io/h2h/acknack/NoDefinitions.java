package io.h2h.acknack;

import io.h2h.host.config.Definition;
import io.h2h.host.config.Definitions;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A configuration with no templates. */
record NoDefinitions() implements Definitions {
    @Override
    public List<Definition> current(Definition.Kind kind) {
        return List.of();
    }

    @Override
    public Set<String> everNamed(Definition.Kind kind) {
        return Set.of();
    }

    @Override
    public Optional<Definition> version(Definition.Kind kind, String name, int version) {
        return Optional.empty();
    }
}
