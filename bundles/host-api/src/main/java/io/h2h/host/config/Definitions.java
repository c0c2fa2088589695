package io.h2h.host.config;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The stored definitions, as fresh as {@link ConfigResolver}. A file takes its own from
 * {@link IntegrationProfile#definition}.
 */
@ProviderType
public interface Definitions {
    /** By name, from memory. Between changes the same instances are returned. */
    List<Definition> current(Definition.Kind kind);

    /** From memory; with the names of removed definitions, which older files may still use. */
    Set<String> everNamed(Definition.Kind kind);

    /** Any version that was ever applied, from the database. */
    Optional<Definition> version(Definition.Kind kind, String name, int version);
}
