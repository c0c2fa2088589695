package io.h2h.config;

import io.h2h.api.step.RouteStep;
import io.h2h.host.config.Phase;
import io.h2h.host.config.RequiredSteps;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Refuses a profile whose steps could break a promise. */
final class StepOrder {
    private static final Map<String, Phase> HOME = Map.of(
            RequiredSteps.DECRYPT, Phase.INTAKE,
            RequiredSteps.VALIDATE, Phase.INTAKE,
            RequiredSteps.DUPLICATE_CHECK, Phase.INTAKE,
            RequiredSteps.LIMITS, Phase.SCREENING,
            RequiredSteps.DELIVER, Phase.REPORTING);

    private StepOrder() {}

    /** {@code lines} gives the line on which each phase starts. */
    static void check(Map<Phase, List<Located<RouteStep>>> steps, ToIntFunction<Phase> lines, Faults faults) {
        steps.forEach((phase, ofPhase) -> checkPlaces(phase, ofPhase, faults));
        List<String> intake = codes(steps, Phase.INTAKE);
        if (intake.indexOf(RequiredSteps.DECRYPT) != 0) {
            faults.add(lines.applyAsInt(Phase.INTAKE), "intake must start with " + RequiredSteps.DECRYPT);
        }
        int validation = intake.indexOf(RequiredSteps.VALIDATE);
        if (!codes(steps, Phase.POSTING).isEmpty()
                && (validation < 0 || intake.indexOf(RequiredSteps.DUPLICATE_CHECK) < validation)) {
            faults.add(
                    lines.applyAsInt(Phase.INTAKE),
                    "a profile that posts must have " + RequiredSteps.VALIDATE + " and then "
                            + RequiredSteps.DUPLICATE_CHECK + " in intake");
        }
        List<String> screening = codes(steps, Phase.SCREENING);
        if (screening.contains(RequiredSteps.LIMITS)
                && screening.lastIndexOf(RequiredSteps.LIMITS) < screening.size() - 1) {
            faults.add(
                    lines.applyAsInt(Phase.SCREENING),
                    RequiredSteps.LIMITS + " must be last in screening, so that it sees every amendment");
        }
        List<String> reporting = codes(steps, Phase.REPORTING);
        if (reporting.size() < 2 || !reporting.get(reporting.size() - 1).equals(RequiredSteps.DELIVER)) {
            faults.add(
                    lines.applyAsInt(Phase.REPORTING),
                    "reporting must end with " + RequiredSteps.DELIVER + ", after a step that writes the report");
        }
    }

    private static void checkPlaces(Phase phase, List<Located<RouteStep>> steps, Faults faults) {
        Set<String> seen = new HashSet<>();
        for (Located<RouteStep> step : steps) {
            String code = step.value().code();
            Phase home = HOME.get(code);
            if (home != null && home != phase) {
                faults.add(step.line(), code + " belongs in " + Scalars.word(home) + ", not in " + Scalars.word(phase));
            } else if (home != null && !seen.add(code)) {
                faults.add(step.line(), code + " may run only once");
            }
        }
    }

    private static List<String> codes(Map<Phase, List<Located<RouteStep>>> steps, Phase phase) {
        return steps.getOrDefault(phase, List.of()).stream()
                .map(step -> step.value().code())
                .toList();
    }
}
