package io.h2h.sandbox.traffic;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Broken promises. All are counted, and the first are kept. Any thread may add one. */
public final class Breaches {
    private static final int MAX_KEPT = 50;
    private static final int MAX_KEPT_OF_A_KIND = 5;

    private final List<String> kept = new ArrayList<>();
    private final Map<String, Long> counts = new TreeMap<>();
    private long count;

    public synchronized void add(String sentence) {
        count++;
        if (kept.size() < MAX_KEPT) {
            kept.add(sentence);
        }
    }

    /** For what may come by the thousand: only a few of a kind are kept, so that they crowd out no other. */
    public synchronized void add(String kind, String sentence) {
        if (counts.merge(kind, 1L, Long::sum) <= MAX_KEPT_OF_A_KIND) {
            add(sentence);
        } else {
            count++;
        }
    }

    public synchronized long count() {
        return count;
    }

    public synchronized long count(String kind) {
        return counts.getOrDefault(kind, 0L);
    }

    public synchronized List<String> first() {
        return List.copyOf(kept);
    }

    /** The last lines of a run's output. */
    public static List<String> verdict(List<String> first, long count) {
        return Stream.concat(
                        first.stream().map(breach -> "BREACH: " + breach),
                        Stream.of(count == 0 ? "PASSED" : "FAILED; breaches: " + count))
                .toList();
    }
}
