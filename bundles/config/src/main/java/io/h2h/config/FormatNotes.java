package io.h2h.config;

import io.h2h.api.Problem;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.RequiredSteps;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Points out a file format that nothing offers. It may be installed later, but as a rule it is misspelt. */
final class FormatNotes {
    /** The reader knows these itself, in any case. */
    private static final Set<String> BUILT_IN = Set.of("auto", "pain001", "csv", "xlsx", "json", "ndjson", "fixed");

    private FormatNotes() {}

    static List<String> about(IntegrationProfile profile, Plugins plugins) {
        List<String> installed = plugins.names(Plugins.Kind.FORMAT, profile.partnerId());
        return profile.steps().values().stream()
                .flatMap(List::stream)
                .filter(step -> step.code().equals(RequiredSteps.READ))
                .map(step -> step.settings()
                        .values()
                        .getOrDefault("format", "auto")
                        .toString()
                        .strip())
                .filter(name -> !installed.contains(name) && !BUILT_IN.contains(name.toLowerCase(Locale.ROOT)))
                .map(name ->
                        "Note: format " + Problem.quote(name) + " is not installed on this node, so files wait for it."
                                + (installed.isEmpty() ? "" : " Installed: " + String.join(", ", installed) + "."))
                .toList();
    }
}
