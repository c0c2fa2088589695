package io.h2h.config;

import io.h2h.host.config.IntegrationProfile;
import java.util.Comparator;

/** What the versions of one partner's profile have in common. */
record ProfileKey(String messageType, String environment) {
    static final Comparator<IntegrationProfile> ORDER =
            Comparator.comparing(IntegrationProfile::messageType).thenComparing(IntegrationProfile::environment);

    static ProfileKey of(IntegrationProfile profile) {
        return new ProfileKey(profile.messageType(), profile.environment());
    }

    @Override
    public String toString() {
        return messageType + " (environment " + environment + ")";
    }
}
