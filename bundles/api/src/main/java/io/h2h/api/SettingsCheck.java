package io.h2h.api;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Lets a step or channel refuse bad settings when a profile is applied, rather than when money is moving. Register it
 * with the step's {@code h2h.step.code}, or with the channel type's {@link Extension#NAME}.
 */
@ConsumerType
public interface SettingsCheck {
    /** Throws {@link InvalidSetting} for the first setting that cannot be used. Has no side effects. */
    void check(Settings settings);
}
