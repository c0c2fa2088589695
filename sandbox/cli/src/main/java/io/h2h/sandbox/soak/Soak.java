package io.h2h.sandbox.soak;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.Configuration;
import io.h2h.sandbox.Distribution;
import io.h2h.sandbox.Node;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.partner.Partner;
import io.h2h.sandbox.swap.Release;
import io.h2h.sandbox.swap.Swap;
import io.h2h.sandbox.system.Folders;
import io.h2h.sandbox.system.Waiting;
import io.h2h.sandbox.traffic.Breaches;
import io.h2h.sandbox.traffic.Channel;
import io.h2h.sandbox.traffic.Flow;
import io.h2h.sandbox.traffic.Reconciliation;
import io.h2h.sandbox.traffic.Sender;
import io.h2h.sandbox.traffic.SentFile;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One soak of a new sandbox that has been started. */
public final class Soak {
    static final int SMALL_UP_TO = 20;

    private static final Flow.Pace DIRECTORY_PACE = new Flow.Pace(Duration.ofMillis(250), SMALL_UP_TO, 20, 500);
    private static final Flow.Pace MAILBOX_PACE = new Flow.Pace(Duration.ofMillis(500), SMALL_UP_TO, 15, 500);
    private static final int CORE_LATENCY_MS = 3;
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(90);
    private static final String RECENT_FILES = "200";
    private static final Pattern CAMEL_STARTED = Pattern.compile("Apache Camel .* started in ");

    private final Sandbox sandbox;
    private final Node node;
    private final SoakPlan plan;
    private final Consumer<String> progress;
    private final Path folder;
    private final Breaches breaches = new Breaches();

    public Soak(Sandbox sandbox, SoakPlan plan, Consumer<String> progress) throws IOException {
        this.sandbox = sandbox;
        this.plan = plan;
        this.progress = progress;
        node = sandbox.runningNode();
        folder = Files.createDirectories(sandbox.folder().resolve("soak"));
    }

    public SoakResult run(Distribution distribution) throws IOException {
        progress.accept("Making newer versions of the bundles");
        List<Release> shipped = new ArrayList<>();
        for (String name : SoakPlan.BUNDLES) {
            shipped.add(Release.shipped(distribution, name));
        }
        List<Swap> swaps = Swap.inTurn(shipped, plan.swaps() / 2, folder);
        install(Release.shipped(distribution, SoakPlan.PLUGIN));
        Channel directory = configure();
        Channel mailbox = new Channel.Sftp("mailbox", List.of(node.mailbox()), folder.resolve("downloads"));
        Random seeds = new Random(plan.seed());
        try (Partner partner = sandbox.partner()) {
            List<Flow> flows;
            Timeline timeline;
            try (Flow dropped = new Flow(
                            new Sender(directory, partner, folder, Duration.ZERO, breaches),
                            DIRECTORY_PACE,
                            seeds.nextLong());
                    Flow uploaded = new Flow(
                            new Sender(mailbox, partner, folder, Duration.ZERO, breaches),
                            MAILBOX_PACE,
                            seeds.nextLong())) {
                flows = List.of(dropped, uploaded);
                timeline = swapDuring(flows, swaps);
            }
            return check(flows, timeline, partner);
        }
    }

    private void install(Release plugin) throws IOException {
        node.console().output("feature:repo-add", plugin.publishTo(node.home()));
        node.console().output("feature:install", plugin.origin());
    }

    private Channel configure() throws IOException {
        sandbox.simulator().behave(Map.of("latencyMs", CORE_LATENCY_MS));
        Configuration configuration = new Configuration(sandbox.keys());
        Channel directory = Channel.Directory.addTo(configuration, folder);
        configuration.addIntakeStep("ACME_COST_CENTRE").putObject("costCentres").put("CC-4711", "Sales");
        configuration.applyThrough(node.console());
        return directory;
    }

    /** A swap that fails is a breach, and the last. */
    private Timeline swapDuring(List<Flow> flows, List<Swap> swaps) throws IOException {
        progress.accept("Warming up");
        Waiting.pause(plan.warmUp().toMillis());
        awaitWitnesses(flows);
        progress.accept("Timing files with no swaps");
        Instant quietFrom = Instant.now();
        Waiting.pause(plan.quiet().toMillis());
        Instant swapsFrom = Instant.now();
        List<Timeline.Done> done = new ArrayList<>();
        for (Swap swap : swaps) {
            progress.accept("Swap " + (done.size() + 1) + " of " + swaps.size() + ": " + swap.describe());
            Instant from = Instant.now();
            try {
                swap.perform(node);
                done.add(new Timeline.Done(swap, from, Instant.now(), awaitWitnesses(flows)));
            } catch (InterruptedIOException e) {
                throw e;
            } catch (IOException e) {
                breaches.add(swap.describe() + " failed: " + e.getMessage());
                break;
            }
        }
        return new Timeline(quietFrom, swapsFrom, done);
    }

    /** A file of each flow that is sent from now on, once both its reports are out. */
    private List<SentFile> awaitWitnesses(List<Flow> flows) throws IOException {
        Instant now = Instant.now();
        List<SentFile> witnesses = new ArrayList<>();
        for (Flow flow : flows) {
            Waiting.within(ANSWER_LIMIT, () -> flow.sender().sentAfter(now).isPresent());
            witnesses.add(flow.sender()
                    .sentAfter(now)
                    .orElseThrow(
                            () -> new IOException("A channel took no file in " + ANSWER_LIMIT.toSeconds() + " s")));
        }
        Set<String> unanswered =
                new HashSet<>(witnesses.stream().map(SentFile::name).toList());
        boolean answered = Waiting.within(ANSWER_LIMIT, () -> {
            for (JsonNode file : node.console().json("h2h:files", "--limit", RECENT_FILES)) {
                if (file.path("reportsDelivered").asInt() >= 2) {
                    unanswered.remove(file.path("name").asText());
                }
            }
            return unanswered.isEmpty();
        });
        if (!answered) {
            throw new IOException(unanswered + " got no final report in " + ANSWER_LIMIT.toSeconds() + " s");
        }
        return witnesses;
    }

    private SoakResult check(List<Flow> flows, Timeline timeline, Partner partner) throws IOException {
        List<SentFile> sent =
                flows.stream().flatMap(flow -> flow.sender().sent().stream()).toList();
        progress.accept("Comparing " + sent.size() + " files with their reports, their traces and the ledger");
        List<Path> reports = new ArrayList<>();
        for (Flow flow : flows) {
            reports.addAll(flow.sender().awaitReports(ANSWER_LIMIT));
        }
        Reconciliation.Outcome books = new Reconciliation(Reconciliation.Rules.UNDISTURBED, partner::open, breaches)
                .run(sent, reports, sandbox.simulator().ledger());
        Map<String, FileTrace> traces =
                FileTrace.readAll(node.console(), List.copyOf(books.files().keySet()));
        if (traces.size() != sent.size()) {
            breaches.add("Of " + sent.size() + " files, " + traces.size() + " have a trace");
        }
        return new Verdict(plan, timeline, sent, traces, breaches).reach(books.postings(), camelStarts());
    }

    private long camelStarts() throws IOException {
        long starts = 0;
        for (Path log : Folders.list(node.home().resolve("data/log"))) {
            if (log.getFileName().toString().startsWith("karaf.log")) {
                try (Stream<String> lines = Files.lines(log, StandardCharsets.ISO_8859_1)) {
                    starts += lines.filter(CAMEL_STARTED.asPredicate()).count();
                }
            }
        }
        return starts;
    }
}
