package io.h2h.flows.plan;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.host.step.FileScope;
import java.util.List;
import java.util.Optional;

/** Whose files a flow serves. An empty list admits all. */
public record Policy(List<String> partners, List<String> channels, List<String> messageTypes) {
    static Policy of(Place policy) {
        policy.allowOnly("partners channels messageTypes");
        return new Policy(names(policy, "partners"), names(policy, "channels"), names(policy, "messageTypes"));
    }

    /** A dry run has no channel, and is judged without one. */
    public Optional<Problem> refusal(FileScope scope, boolean dryRun) {
        return refusal(partners, "partner", scope.partner().id())
                .or(() -> refusal(messageTypes, "message type", scope.profile().messageType()))
                .or(() -> dryRun || channels.isEmpty()
                        ? Optional.empty()
                        : refusal(channels, "channel", scope.channel().name()));
    }

    private static Optional<Problem> refusal(List<String> admitted, String what, String actual) {
        return admitted.isEmpty() || admitted.contains(actual)
                ? Optional.empty()
                : Optional.of(new Problem(
                        ErrorCode.SEC_012, "The " + what + " " + Problem.quote(actual) + " is not admitted."));
    }

    private static List<String> names(Place policy, String key) {
        List<String> names = policy.read(settings -> settings.list(key));
        if (policy.has(key) && names.isEmpty()) {
            throw policy.invalid(key, "is empty; leave it out to admit all");
        }
        return names;
    }
}
