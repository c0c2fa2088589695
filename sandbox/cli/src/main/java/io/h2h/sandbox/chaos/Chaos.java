package io.h2h.sandbox.chaos;

import io.h2h.sandbox.Node;
import io.h2h.sandbox.partner.Partner;
import io.h2h.sandbox.system.Folders;
import io.h2h.sandbox.system.Waiting;
import io.h2h.sandbox.traffic.Breaches;
import io.h2h.sandbox.traffic.Channel;
import io.h2h.sandbox.traffic.Reconciliation;
import io.h2h.sandbox.traffic.Sender;
import io.h2h.sandbox.traffic.SentFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** One chaos run: the storm, the wait for quiet, and the comparison. */
public final class Chaos {
    private static final Duration UPLOAD_PATIENCE = Duration.ofMinutes(5);
    private static final Duration STANDSTILL_LIMIT = Duration.ofSeconds(90);
    private static final Duration DELIVERY_LIMIT = Duration.ofSeconds(30);
    private static final Duration TELL_EVERY = Duration.ofSeconds(10);
    private static final int LOOK_EVERY_MS = 500;

    private final Stage stage;
    private final ChaosPlan plan;
    private final Consumer<String> progress;
    private final Breaches breaches = new Breaches();
    private final Instant start = Instant.now();

    public Chaos(Stage stage, ChaosPlan plan, Consumer<String> progress) {
        this.stage = stage;
        this.plan = plan;
        this.progress = text -> progress.accept(String.format(Locale.ROOT, "%4d s  %s", seconds(), text));
    }

    public ChaosResult run() throws IOException {
        progress.accept("Connecting the channels");
        List<Channel> channels = stage.connect();
        try (Partner partner = stage.sandbox().partner()) {
            List<Sender> senders = channels.stream()
                    .map(channel -> new Sender(channel, partner, stage.folder(), UPLOAD_PATIENCE, breaches))
                    .toList();
            LedgerGauge ledger = new LedgerGauge(stage.sandbox().simulator().ledger());
            try (Storm storm = new Storm(plan, new Saboteur(stage, plan), ledger, senders, breaches, progress)) {
                storm.run();
            }
            for (Node node : stage.sandbox().nodes()) {
                node.daemon().requireRunning();
            }
            awaitQuiet(channels);
            return compare(senders, partner);
        }
    }

    /** For as long as the gateway gets on. If it stands still, the comparison shows what that has cost. */
    private void awaitQuiet(List<Channel> channels) throws IOException {
        List<String> before = List.of();
        Instant changedAt = Instant.now();
        Instant toldAt = Instant.EPOCH;
        for (List<String> left = backlog(channels); !left.isEmpty(); left = backlog(channels)) {
            Instant now = Instant.now();
            if (!left.equals(before)) {
                before = left;
                changedAt = now;
            } else if (now.isAfter(changedAt.plus(STANDSTILL_LIMIT))) {
                breaches.add("With all mended, the gateway stands still at " + left);
                return;
            }
            if (now.isAfter(toldAt.plus(TELL_EVERY))) {
                toldAt = now;
                progress.accept("All is mended; waiting for " + String.join(", ", left));
                retryDeadLetters();
            }
            Waiting.pause(LOOK_EVERY_MS);
        }
    }

    /** Inboxes first: a file leaves one only when the database has it. */
    private List<String> backlog(List<Channel> channels) throws IOException {
        List<String> left = new ArrayList<>();
        for (Channel channel : channels) {
            if (channel instanceof Channel.Directory folders
                    && !Folders.list(folders.inbox()).isEmpty()) {
                left.add(Folders.list(folders.inbox()).size() + " x files in " + channel.name());
            }
        }
        left.addAll(stage.database().backlog());
        return left;
    }

    private void retryDeadLetters() throws IOException {
        for (String fileId : stage.database().deadLetters()) {
            progress.accept("Retrying the dead letter " + fileId);
            stage.sandbox().runningNode().console().output("h2h:retry", fileId);
        }
    }

    private ChaosResult compare(List<Sender> senders, Partner partner) throws IOException {
        List<SentFile> sent =
                senders.stream().flatMap(sender -> sender.sent().stream()).toList();
        List<Path> reports = new ArrayList<>();
        for (Sender sender : senders) {
            reports.addAll(sender.awaitReports(DELIVERY_LIMIT));
        }
        progress.accept("Comparing " + sent.size() + " files with " + reports.size() + " reports and the ledger");
        Reconciliation.Outcome books = new Reconciliation(Reconciliation.Rules.AMID_FAULTS, partner::open, breaches)
                .run(sent, reports, stage.sandbox().simulator().ledger());
        Optional<EventCheck.Counts> events = checkEvents(books);
        Map<String, Long> faults = new TreeMap<>();
        plan.strikes().forEach(strike -> faults.merge(strike.fault().label(), 1L, Long::sum));
        return new ChaosResult(
                plan.seed(),
                seconds(),
                faults,
                new ChaosResult.FileCounts(
                        sent.size(),
                        sent.stream().mapToInt(file -> file.attempts() - 1).sum(),
                        books.duplicateFiles(),
                        reports.size(),
                        breaches.count(Reconciliation.UNANSWERED)),
                new ChaosResult.PaymentCounts(
                        books.payments(),
                        books.postings(),
                        books.unpayable(),
                        books.inDoubt(),
                        breaches.count(Reconciliation.DOUBLED),
                        breaches.count(Reconciliation.LOST),
                        breaches.count(Reconciliation.UNTRUE)),
                events.orElse(null),
                breaches.count(),
                breaches.first());
    }

    private Optional<EventCheck.Counts> checkEvents(Reconciliation.Outcome books) throws IOException {
        if (stage.kafka().isEmpty()) {
            return Optional.empty();
        }
        progress.accept("Comparing the events");
        Path dump = stage.folder().resolve("events.tsv");
        stage.kafka().orElseThrow().dump(dump);
        return Optional.of(new EventCheck(books.files(), breaches).run(dump));
    }

    private long seconds() {
        return Duration.between(start, Instant.now()).toSeconds();
    }
}
