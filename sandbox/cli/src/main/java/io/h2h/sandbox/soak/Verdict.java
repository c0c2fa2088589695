package io.h2h.sandbox.soak;

import io.h2h.sandbox.swap.Release;
import io.h2h.sandbox.traffic.Breaches;
import io.h2h.sandbox.traffic.SentFile;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Judges a soak by its files' traces, which are keyed by the files' names. */
record Verdict(
        SoakPlan plan, Timeline timeline, List<SentFile> sent, Map<String, FileTrace> traces, Breaches breaches) {
    SoakResult reach(long postings, long camelStarts) {
        if (camelStarts != 1) {
            breaches.add("The log shows " + camelStarts + " starts of the CamelContext");
        }
        traces.forEach((name, trace) -> {
            if (!trace.state().equals("COMPLETED") || trace.inDoubt() > 0 || trace.answeredAt() == null) {
                breaches.add(name + " is not completed and answered: " + trace);
            }
        });
        int served = (int) timeline.swaps().stream().filter(this::checkServed).count();
        Map<String, Long> longestByMeans = new TreeMap<>();
        Pause pause = timeSmallFiles(longestByMeans);
        if (plan.timed() && pause.pauseMs() >= Pause.LIMIT_MS) {
            breaches.add("The longest pause is " + pause.pauseMs() + " ms");
        }
        return new SoakResult(
                plan.seed(),
                timeline.swaps().size(),
                served,
                sent.size(),
                sent.stream().mapToLong(file -> file.payments().count()).sum(),
                postings,
                traces.values().stream().mapToLong(FileTrace::inDoubt).sum(),
                traces.values().stream().mapToLong(FileTrace::failedSteps).sum(),
                camelStarts,
                pause,
                longestByMeans,
                plan.timed(),
                breaches.count(),
                breaches.first());
    }

    private boolean checkServed(Timeline.Done done) {
        Release target = done.swap().target();
        Set<String> named = done.witnesses().stream()
                .map(file -> traces.get(file.name()))
                .filter(Objects::nonNull)
                .flatMap(trace -> trace.origins().stream())
                .filter(origin -> origin.startsWith(target.name() + "/"))
                .collect(Collectors.toSet());
        boolean served = named.equals(Set.of(target.origin()));
        if (!served) {
            breaches.add("After " + done.swap().describe() + ", the next files' traces name " + named);
        }
        return served;
    }

    private Pause timeSmallFiles(Map<String, Long> longestByMeans) {
        List<Long> quiet = new ArrayList<>();
        List<Long> swapping = new ArrayList<>();
        for (SentFile file : sent) {
            FileTrace trace = traces.get(file.name());
            Instant answeredAt = trace == null ? null : trace.answeredAt();
            if (answeredAt == null
                    || file.payments().count() > Soak.SMALL_UP_TO
                    || file.sentAt().isBefore(timeline.quietFrom())) {
                continue;
            }
            long ms = Duration.between(file.sentAt(), answeredAt).toMillis();
            (answeredAt.isBefore(timeline.swapsFrom()) ? quiet : swapping).add(ms);
            for (Timeline.Done done : timeline.swaps()) {
                if (file.sentAt().isBefore(done.until()) && answeredAt.isAfter(done.from())) {
                    longestByMeans.merge(done.swap().means(), ms, Math::max);
                }
            }
        }
        return new Pause(Pause.Times.of(quiet), Pause.Times.of(swapping));
    }
}
