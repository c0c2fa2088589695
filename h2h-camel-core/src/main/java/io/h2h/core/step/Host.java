package io.h2h.core.step;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.core.meter.Meters;
import io.h2h.core.registry.StepRegistry;
import io.h2h.host.config.Bank;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.operator.ThisNode;
import io.h2h.host.operator.Trace;
import io.h2h.host.step.FileScope;
import io.h2h.store.Database;
import io.h2h.store.file.Arrival;
import io.h2h.store.file.StoredFile;
import io.h2h.store.key.KeyIndex;
import io.h2h.store.payment.RecentGroups;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.apache.camel.CamelContext;

/**
 * What every phase works with.
 *
 * @param node this node's name in the audit trail
 * @param threads for work that a phase does beside its own thread
 * @param stepLimit how long a step may show no sign of life
 * @param stopping true once the node is shutting down, when work should let go at the next safe point
 */
public record Host(
        CamelContext camel,
        Database database,
        KeyIndex keys,
        RecentGroups recent,
        ConfigResolver config,
        StepRegistry registry,
        Meters meters,
        Clock clock,
        String node,
        Executor threads,
        Duration stepLimit,
        BooleanSupplier stopping)
        implements ThisNode {
    @Override
    public String id() {
        return node;
    }

    @Override
    public Trace.Event event(String event, String detail) {
        return new Trace.Event(clock.instant(), node, event, "", "", detail);
    }

    /** The event that names the step behind a failure, if one is. */
    public Optional<Trace.Event> stepFailed(Throwable failure, String detail) {
        return StepFailure.find(failure, StepFailure.class)
                .map(step -> new Trace.Event(clock.instant(), node, "STEP_FAILED", step.step(), step.origin(), detail));
    }

    /** The configuration for a file: the partner as it is now, and the profile version that the file keeps. */
    public FileScope scopeOf(StoredFile file) {
        Arrival arrival = file.arrival();
        Bank bank = config.bank().orElseThrow(() -> unconfigured("The bank is not configured."));
        Partner partner = config.partner(arrival.partnerId())
                .orElseThrow(() -> unconfigured("There is no partner " + Problem.quote(arrival.partnerId()) + "."));
        Long kept = file.profileId();
        IntegrationProfile profile = kept != null
                ? config.profile(kept)
                : config.currentProfile(partner.id(), arrival.messageType())
                        .orElseThrow(() -> unconfigured("Partner " + partner.id() + " has no profile for "
                                + Problem.quote(arrival.messageType()) + "."));
        return new FileScope(bank, partner, profile, arrival.channelName());
    }

    private static GatewayException unconfigured(String detail) {
        return new GatewayException(ErrorCode.SYS_003, detail);
    }
}
