package io.h2h.shell.upgrade;

import com.google.common.base.Strings;
import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.StepInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.karaf.bundle.core.BundleState;
import org.apache.karaf.bundle.core.BundleStateService;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.util.tracker.ServiceTracker;

/** Whether new bundles have come up, and can do all that the old ones did. */
record Health(BundleContext context, ServiceComponentRuntime components, Operations operations) {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);
    private static final Set<BundleState> UNDER_WAY =
            Set.of(BundleState.Starting, BundleState.GracePeriod, BundleState.Waiting);

    /** Throws at once for what has failed, and after a while for what has not come. */
    void await(Plan plan, List<StepInfo> expected) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (List<String> lacks = lacks(plan, expected); !lacks.isEmpty(); lacks = lacks(plan, expected)) {
            if (System.nanoTime() - deadline > 0) {
                throw new UpgradeFailure(String.join(" ", lacks));
            }
            Uninterruptibles.sleepUninterruptibly(POLL_INTERVAL);
        }
    }

    private List<String> lacks(Plan plan, List<StepInfo> expected) {
        // One that the old version leaves idle too, say for want of a setting, is no fault of the new one.
        Set<String> idleBefore = plan.leaving().stream()
                .flatMap(id -> id.findIn(context).stream())
                .flatMap(this::componentsOf)
                .filter(component -> component.state == ComponentConfigurationDTO.UNSATISFIED_REFERENCE)
                .map(component -> component.description.name)
                .collect(Collectors.toSet());
        List<String> lacks = new ArrayList<>();
        for (BundleId id : plan.arriving()) {
            Bundle bundle = id.findIn(context).orElseThrow(() -> new UpgradeFailure(id + " was not installed."));
            if (bundle.getState() != Bundle.ACTIVE
                    && BundleManifest.of(bundle).host().isEmpty()) {
                throw new UpgradeFailure(id + " did not start.");
            }
            componentsOf(bundle)
                    .forEach(component -> lackOf(component, idleBefore).ifPresent(lacks::add));
            blueprintLack(bundle).ifPresent(lacks::add);
        }
        List<StepInfo> offered = operations.steps().stream()
                .filter(step -> plan.arriving().stream().anyMatch(id -> id.offers(step)))
                .toList();
        for (StepInfo old : expected) {
            if (offered.stream().map(Health::named).noneMatch(named(old)::equals)) {
                lacks.add("It does not offer the " + named(old) + "; --allow-missing accepts that.");
            }
        }
        return lacks;
    }

    private Stream<ComponentConfigurationDTO> componentsOf(Bundle bundle) {
        return components.getComponentDescriptionDTOs(bundle).stream()
                .flatMap(description -> components.getComponentConfigurationDTOs(description).stream());
    }

    private static Optional<String> lackOf(ComponentConfigurationDTO component, Set<String> idleBefore) {
        String name = component.description.name;
        if (component.state == ComponentConfigurationDTO.FAILED_ACTIVATION) {
            throw new UpgradeFailure("The component " + name + " failed to activate: " + causesIn(component.failure));
        }
        if (component.state != ComponentConfigurationDTO.UNSATISFIED_REFERENCE || idleBefore.contains(name)) {
            return Optional.empty();
        }
        return Optional.of("The component " + name + " waits for "
                + Arrays.stream(component.unsatisfiedReferences)
                        .map(reference -> reference.name)
                        .toList() + ".");
    }

    private Optional<String> blueprintLack(Bundle bundle) {
        ServiceTracker<BundleStateService, BundleStateService> states =
                new ServiceTracker<>(context, BundleStateService.class, null);
        states.open();
        try {
            for (BundleStateService service : states.getTracked().values()) {
                if (service.getName().equals(BundleStateService.NAME_BLUEPRINT)) {
                    BundleState state = service.getState(bundle);
                    String cause = "The Blueprint of " + BundleId.of(bundle) + " is in state " + state + ": "
                            + causesIn(service.getDiag(bundle));
                    if (state == BundleState.Failure) {
                        throw new UpgradeFailure(cause);
                    }
                    return UNDER_WAY.contains(state) ? Optional.of(cause) : Optional.empty();
                }
            }
            return Optional.empty();
        } finally {
            states.close();
        }
    }

    /** A printed stack trace without its frames, which the log has. */
    private static String causesIn(@Nullable String trace) {
        return Strings.nullToEmpty(trace)
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                .collect(Collectors.joining(" ", "", "."));
    }

    private static String named(StepInfo step) {
        return step.kind() + " " + step.code() + (step.partner().isEmpty() ? "" : " of " + step.partner());
    }
}
