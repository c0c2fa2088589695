package io.h2h.core.step;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Settings;
import io.h2h.api.step.RouteStep;
import io.h2h.api.step.StepContext;
import io.h2h.core.meter.StepMeter;
import io.h2h.core.registry.Kind;
import io.h2h.core.registry.Offer;
import io.h2h.core.registry.Pins;
import io.h2h.host.step.FileScope;
import io.h2h.host.step.LongCall;
import io.h2h.host.step.PhaseEvents;
import io.h2h.store.file.StoredFile;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import javax.xml.validation.Schema;

/** One step of a phase, in the version that the phase keeps, and all that the step sees of the host. */
final class PinnedStep implements StepContext, PhaseEvents, LongCall {
    /** What the steps of one phase of one file share. */
    record Shared(
            Host host,
            StoredFile file,
            FileScope scope,
            Purpose purpose,
            Pins pins,
            Watchdog watchdog,
            PhaseTrail trail,
            AtomicReference<String> fileName,
            AtomicBoolean schemasEnforced) {}

    private final Shared phase;
    private final RouteStep step;
    private final Offer offer;
    private final StepMeter meter;

    PinnedStep(Shared phase, RouteStep step) {
        this.phase = phase;
        this.step = step;
        this.offer = phase.pins().pin(Kind.STEP, step.code());
        this.meter = phase.purpose().dryRun()
                ? new StepMeter()
                : phase.host()
                        .meters()
                        .ofStep(step.code(), phase.scope().partner().id());
    }

    String code() {
        return step.code();
    }

    Offer offer() {
        return offer;
    }

    StepMeter meter() {
        return meter;
    }

    @Override
    public String partnerId() {
        return phase.scope().partner().id();
    }

    @Override
    public String fileId() {
        return phase.file().textId();
    }

    @Override
    public String fileName() {
        return requireNonNull(phase.fileName().get());
    }

    @Override
    public void signOfLife() {
        phase.watchdog().signOfLife();
    }

    @Override
    public void letGoIfAsked() {
        Stopping.check(phase.host(), phase.pins());
    }

    @Override
    public Instant receivedAt() {
        return phase.file().arrival().receivedAt();
    }

    @Override
    public LocalDate receivedOn() {
        return LocalDate.ofInstant(receivedAt(), phase.scope().bank().timeZone());
    }

    @Override
    public Settings settings() {
        return step.settings();
    }

    @Override
    public boolean dryRun() {
        return phase.purpose().dryRun();
    }

    @Override
    public <T> T extension(Class<T> type, String name) {
        return phase.pins().pin(Kind.of(type), name).service(type);
    }

    @Override
    public List<String> extensionNames(Class<?> type) {
        return phase.pins().names(Kind.of(type));
    }

    @Override
    public Optional<Schema> schema(String namespace) {
        return phase.schemasEnforced().get() ? phase.host().config().schema(namespace) : Optional.empty();
    }

    @Override
    public void enforceSchemas() {
        phase.schemasEnforced().set(true);
    }

    @Override
    public void publish(String code, String text) {
        phase.trail().publish(this, code, text);
    }

    @Override
    public void note(String text) {
        phase.trail().note(this, text);
    }
}
