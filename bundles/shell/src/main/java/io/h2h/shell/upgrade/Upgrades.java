package io.h2h.shell.upgrade;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.StepInfo;
import io.h2h.host.operator.Versions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import org.apache.karaf.features.Feature;
import org.apache.karaf.features.FeatureState;
import org.apache.karaf.features.FeaturesService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Installs a version beside the running one, lets it serve once it is healthy, and only then removes the other. */
@Component(immediate = true, service = Upgrades.class)
public final class Upgrades {
    private static final Logger LOG = LoggerFactory.getLogger(Upgrades.class);
    /** Static, since an upgrade can outlast the instance that began it. */
    private static final Semaphore TURN = new Semaphore(1);

    private final BundleContext context;
    private final FeaturesService karaf;
    private final Versions versions;
    private final Operations operations;
    private final Provisioning provisioning;
    private final Health health;
    private final StoredSettings settings;
    private final History history;

    private enum Move {
        UPGRADE,
        CANDIDATE,
        ROLLBACK
    }

    @Activate
    public Upgrades(
            BundleContext context,
            @Reference FeaturesService karaf,
            @Reference ServiceComponentRuntime components,
            @Reference Versions versions,
            @Reference Operations operations,
            @Reference ConfigResolver config) {
        this.context = context;
        this.karaf = karaf;
        this.versions = versions;
        this.operations = operations;
        provisioning = new Provisioning(karaf);
        health = new Health(context, components, operations);
        settings = new StoredSettings(context, config, operations);
        history = new History(Path.of(context.getProperty("karaf.data"), "h2h-upgrades.properties"));
    }

    public void upgrade(Request request, String version) {
        alone(() -> move(Move.UPGRADE, request, version));
    }

    /** The version takes no traffic, and the old one stays. */
    public void installCandidate(Request request, String version) {
        alone(() -> move(Move.CANDIDATE, request, version));
    }

    public void rollBack(Request request) {
        alone(() -> move(
                Move.ROLLBACK,
                request,
                history.last(request.feature())
                        .orElseThrow(() -> new UpgradeFailure("This node remembers no upgrade of " + request.feature()
                                + " to go back on; h2h:upgrade takes a lower version too."))));
    }

    /** On a thread of its own, so that a console that is interrupted or hangs up leaves nothing half done. */
    private static void alone(Runnable work) {
        if (!TURN.tryAcquire()) {
            throw new UpgradeFailure("Another upgrade is under way on this node.");
        }
        try {
            CompletableFuture.runAsync(work, task -> new Thread(task, "h2h-upgrade").start())
                    .join();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
            throw e;
        } finally {
            TURN.release();
        }
    }

    private void move(Move move, Request request, String version) {
        Catalogue catalogue = new Catalogue(karaf);
        Feature target = catalogue.find(request.feature(), version);
        Plan plan = new Planner(context, catalogue, target).plan();
        if (plan.replaced().isEmpty()
                && isRunning(target)
                && marked(plan.arriving()).isEmpty()) {
            request.progress().accept(target.getId() + " is running already.");
            if (move == Move.ROLLBACK && !request.dryRun()) {
                history.pop(target.getName());
            }
            return;
        }
        plan.describe(move == Move.CANDIDATE).forEach(request.progress());
        if (!plan.obstacles().isEmpty()) {
            throw new UpgradeFailure("Refused, and nothing was changed. " + String.join(" ", plan.obstacles()));
        }
        if (request.dryRun()) {
            request.progress().accept("Dry run: nothing was changed.");
            return;
        }
        Optional<Feature> previous = serving(plan);
        bringIn(move, request, plan);
        if (move == Move.ROLLBACK) {
            plan.leaving()
                    .forEach(id ->
                            versions.markRolledBack(id.name(), id.version().toString(), request.actor()));
        } else {
            previous.ifPresent(old -> history.push(old.getName(), old.getVersion()));
        }
        String outcome = target.getId() + " is a candidate, and takes no traffic until it is promoted.";
        if (move != Move.CANDIDATE) {
            request.progress().accept("Healthy and in service; draining what it replaces.");
            provisioning.remove(plan.replaced());
            outcome = (move == Move.ROLLBACK ? "Rolled back to " : "Upgraded to ") + target.getId() + ".";
        }
        if (move == Move.ROLLBACK) {
            history.pop(target.getName());
        }
        LOG.info("{} Asked by {}.", outcome, request.actor());
        request.progress().accept(outcome);
    }

    /** Ends with the target healthy and no longer held back, or with it removed. */
    private void bringIn(Move move, Request request, Plan plan) {
        boolean wasRunning = isRunning(plan.target());
        List<StepInfo> expected = request.allowMissing() ? List.of() : toBeOfferedAgain(move, plan);
        List<Versions.Hold> holds = new ArrayList<>();
        try {
            if (!wasRunning) {
                plan.arriving()
                        .forEach(id -> holds.add(
                                versions.holdBack(id.name(), id.version().toString())));
            }
            if (move == Move.CANDIDATE) {
                markCandidates(plan, request.actor());
            }
            provisioning.start(plan);
            health.await(plan, expected);
            if (move != Move.CANDIDATE) {
                plan.arriving().forEach(id -> id.findIn(context).ifPresent(settings::requireAcceptedBy));
                marked(plan.arriving())
                        .forEach(mark -> versions.promote(mark.bundle(), mark.version(), null, request.actor()));
            }
        } catch (RuntimeException e) {
            LOG.warn("{} is not fit to serve", plan.target().getId(), e);
            if (!wasRunning) {
                provisioning.remove(List.of(plan.target()));
            }
            throw new UpgradeFailure(
                    plan.target().getId() + " is not fit to serve, and what ran before still runs. " + e.getMessage());
        } finally {
            holds.forEach(Versions.Hold::close);
        }
    }

    /** One that is a candidate already keeps the partners that another node has promoted it for. */
    private void markCandidates(Plan plan, String actor) {
        for (BundleId id : plan.arriving()) {
            if (marked(List.of(id)).stream().noneMatch(mark -> mark.state().equals("candidate"))) {
                versions.markCandidate(id.name(), id.version().toString(), actor);
            }
        }
    }

    /** An earlier version lacks what was added since, which matters only once a profile names it. */
    private List<StepInfo> toBeOfferedAgain(Move move, Plan plan) {
        return operations.steps().stream()
                .filter(step -> plan.leaving().stream().anyMatch(id -> id.offers(step)))
                .filter(step -> !step.profiles().isEmpty()
                        || (move != Move.ROLLBACK && Set.of("active", "standby").contains(step.state())))
                .toList();
    }

    /** The highest running version that is neither a candidate nor rolled back. */
    private Optional<Feature> serving(Plan plan) {
        List<Feature> running =
                Lists.reverse(plan.replaced()).stream().filter(this::isRunning).toList();
        return running.stream()
                .filter(feature -> marked(feature.getBundles().stream()
                                .filter(bundle -> !bundle.isDependency())
                                .map(bundle ->
                                        BundleManifest.at(bundle.getLocation()).id())
                                .toList())
                        .isEmpty())
                .findFirst();
    }

    private boolean isRunning(Feature feature) {
        return karaf.getState(feature.getId()) == FeatureState.Started;
    }

    private List<Versions.Choice> marked(List<BundleId> bundles) {
        return versions.choices().stream()
                .filter(choice -> bundles.contains(BundleId.of(choice.bundle(), choice.version())))
                .toList();
    }
}
