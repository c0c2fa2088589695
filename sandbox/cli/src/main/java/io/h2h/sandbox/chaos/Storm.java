package io.h2h.sandbox.chaos;

import io.h2h.sandbox.system.Waiting;
import io.h2h.sandbox.traffic.Breaches;
import io.h2h.sandbox.traffic.Sender;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Goes through a plan's rounds. A fault whose target is still struck lets the next one go first. */
final class Storm implements Closeable {
    private static final Duration MEND_LIMIT = Duration.ofMinutes(10);
    private static final Duration CATCH_UP_LIMIT = Duration.ofSeconds(10);

    private final ChaosPlan plan;
    private final Saboteur saboteur;
    private final LedgerGauge ledger;
    private final List<Sender> senders;
    private final Breaches breaches;
    private final Consumer<String> progress;
    private final List<ExecutorService> queues;
    private final ExecutorService strikers = Executors.newCachedThreadPool();
    private final Set<String> struck = ConcurrentHashMap.newKeySet();

    Storm(
            ChaosPlan plan,
            Saboteur saboteur,
            LedgerGauge ledger,
            List<Sender> senders,
            Breaches breaches,
            Consumer<String> progress) {
        this.plan = plan;
        this.saboteur = saboteur;
        this.ledger = ledger;
        this.senders = senders;
        this.breaches = breaches;
        this.progress = progress;
        queues = senders.stream()
                .map(sender -> Executors.newSingleThreadExecutor())
                .toList();
    }

    /** Returns when every file is sent and every fault mended. */
    void run() throws IOException {
        List<ChaosPlan.Strike> waiting = new ArrayList<>(plan.strikes());
        for (List<ChaosPlan.Dispatch> files : plan.files()) {
            long due = plan.postingsDueBefore(plan.strikes().size() - waiting.size());
            Waiting.within(CATCH_UP_LIMIT, () -> ledger.postings() >= due);
            long end = System.currentTimeMillis() + plan.roundMs();
            Waiting.within(MEND_LIMIT, () -> waiting.stream().anyMatch(this::isFree));
            files.forEach(file -> queues.get(file.channel())
                    .execute(() -> senders.get(file.channel()).send(file.format(), file.payments())));
            ChaosPlan.Strike strike = waiting.stream()
                    .filter(this::isFree)
                    .findFirst()
                    .orElseThrow(() -> new IOException("Not mended in time: " + struck));
            waiting.remove(strike);
            Waiting.pause(strike.dice() % plan.roundMs());
            progress.accept("Fault " + (plan.strikes().size() - waiting.size()) + " of "
                    + plan.strikes().size() + ": " + strike.describe() + "; " + ledger.postings() + " postings so far");
            struck.addAll(strike.targets());
            strikers.execute(() -> strike(strike));
            Waiting.pause(Math.max(0, end - System.currentTimeMillis()));
        }
        threads().forEach(ExecutorService::shutdown);
        awaitThreads();
    }

    @Override
    public void close() throws IOException {
        threads().forEach(ExecutorService::shutdownNow);
        Waiting.despiteInterrupts(this::awaitThreads);
    }

    private boolean isFree(ChaosPlan.Strike strike) {
        return Collections.disjoint(struck, strike.targets());
    }

    private void strike(ChaosPlan.Strike strike) {
        try {
            saboteur.strike(strike);
        } catch (IOException | RuntimeException e) {
            breaches.add(strike.describe() + " went wrong: " + e);
            progress.accept(strike.describe() + " went wrong: " + e);
        } finally {
            struck.removeAll(strike.targets());
        }
    }

    private void awaitThreads() throws IOException {
        if (!Waiting.within(MEND_LIMIT, () -> threads().allMatch(ExecutorService::isTerminated))) {
            throw new IOException("Files are still unsent, or faults not mended: " + struck);
        }
    }

    private Stream<ExecutorService> threads() {
        return Stream.concat(queues.stream(), Stream.of(strikers));
    }
}
