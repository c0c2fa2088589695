package io.h2h.host.config;

import io.h2h.api.Extension;
import io.h2h.api.InvalidSetting;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Lets a bundle refuse a bad definition when it is applied. Register it with the name of a {@link Definition.Kind},
 * such as {@code FLOW}, as its {@link Extension#NAME}.
 */
@ConsumerType
public interface DefinitionCheck {
    /**
     * Throws {@link InvalidSetting} for the first fault. Its key may be a path of keys and list positions, such as
     * {@code steps/2/choice/when/0}, which finds the line. Has no side effects.
     *
     * @return the definitions that this one names. They must exist, and a file keeps their versions too
     */
    List<Definition.Name> check(Definition definition);

    /** Throws {@link InvalidSetting} if a flow cannot be a step of that phase. */
    default void checkPlace(Definition flow, Phase phase) {}
}
