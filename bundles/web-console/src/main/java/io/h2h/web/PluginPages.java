package io.h2h.web;

import com.google.common.primitives.Ints;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.operator.Operations;
import io.h2h.host.operator.Rehearsals;
import io.h2h.host.operator.Rehearsals.RehearsedFile;
import io.h2h.host.operator.StepInfo;
import io.h2h.host.operator.Versions;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;

/** What is installed on this node, and rehearsals of candidates. The last results are kept in memory only. */
final class PluginPages {

    private static final int KEPT_RESULTS = 20;
    private static final int MAX_FILES = 100;
    private static final int DIFFERENCES_KEPT = 200;

    private record BundleRow(String bundle, String version, String state, List<StepInfo> steps, int calls) {}

    private record FileResult(RehearsedFile file, boolean otherVerdict) {}

    private record Result(
            long id,
            Instant at,
            String actor,
            String partner,
            String version,
            long payments,
            long differing,
            long otherVerdicts,
            long untried,
            List<FileResult> files,
            List<Rehearsals.Difference> differences) {}

    private final Services services;
    private final InstantSource clock;
    private final List<Result> results = new CopyOnWriteArrayList<>();
    private final Semaphore stage = new Semaphore(1);

    PluginPages(Services services, InstantSource clock) {
        this.services = services;
        this.clock = clock;
    }

    Reply list(Visit visit) {
        List<StepInfo> steps = services.get(Operations.class).steps();
        Map<String, List<StepInfo>> byBundle = steps.stream()
                .filter(step -> !step.bundle().isEmpty())
                .collect(Collectors.groupingBy(
                        step -> nameOf(step) + " " + step.state(), TreeMap::new, Collectors.toList()));
        return new Reply.View("plugins", "Plugins", "Plugins")
                .with(
                        "missing",
                        steps.stream().filter(step -> step.bundle().isEmpty()).toList())
                .with(
                        "bundles",
                        byBundle.values().stream().map(PluginPages::row).toList())
                .with("choices", services.get(Versions.class).choices())
                .with(
                        "candidates",
                        steps.stream()
                                .filter(step -> step.state().equals("candidate"))
                                .map(PluginPages::nameOf)
                                .distinct()
                                .toList())
                .with("partners", services.get(ConfigResolver.class).partners())
                .with("results", results);
    }

    Reply rehearse(Visit visit) {
        Integer count = Ints.tryParse(visit.text("files"));
        String partner = visit.text("partner");
        if (count == null
                || count < 1
                || count > MAX_FILES
                || services.get(ConfigResolver.class).partner(partner).isEmpty()) {
            throw new IllegalArgumentException("Choose a partner, and from 1 to " + MAX_FILES + " files.");
        }
        if (!stage.tryAcquire()) {
            throw new IllegalArgumentException("Another rehearsal is running on this node.");
        }
        try {
            Result result = result(
                    visit,
                    services.get(Rehearsals.class).rehearse(partner, Set.of(visit.text("version")), null, count));
            results.add(0, result);
            if (results.size() > KEPT_RESULTS) {
                results.remove(KEPT_RESULTS);
            }
            return new Reply.Redirect(Links.to("/rehearsals/" + result.id()), null);
        } finally {
            stage.release();
        }
    }

    Reply rehearsal(Visit visit) {
        long id = visit.number("rehearsal");
        Result result = results.stream()
                .filter(kept -> kept.id() == id)
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("rehearsal " + id + " on this node"));
        return new Reply.View("rehearsal", "Plugins", "Rehearsal " + id)
                .with("result", result)
                .with("cut", result.differences().size() == DIFFERENCES_KEPT);
    }

    private Result result(Visit visit, List<RehearsedFile> files) {
        List<FileResult> slim = files.stream()
                .map(file -> new FileResult(
                        new RehearsedFile(
                                file.id(),
                                file.name(),
                                file.payments(),
                                file.live(),
                                file.candidate(),
                                file.unusedVersions(),
                                file.differing(),
                                List.of()),
                        !file.live().equals(file.candidate())))
                .toList();
        return new Result(
                results.isEmpty() ? 1 : results.get(0).id() + 1,
                clock.instant(),
                visit.actor(),
                visit.text("partner"),
                visit.text("version"),
                files.stream().mapToLong(RehearsedFile::payments).sum(),
                files.stream().mapToLong(RehearsedFile::differing).sum(),
                slim.stream().filter(FileResult::otherVerdict).count(),
                files.stream().filter(file -> !file.unusedVersions().isEmpty()).count(),
                slim,
                files.stream()
                        .flatMap(file -> file.differences().stream())
                        .limit(DIFFERENCES_KEPT)
                        .toList());
    }

    private static BundleRow row(List<StepInfo> steps) {
        StepInfo first = steps.get(0);
        return new BundleRow(
                first.bundle(),
                first.version(),
                first.state(),
                steps,
                steps.stream().mapToInt(StepInfo::callsInFlight).sum());
    }

    private static String nameOf(StepInfo step) {
        return step.bundle() + "/" + step.version();
    }
}
