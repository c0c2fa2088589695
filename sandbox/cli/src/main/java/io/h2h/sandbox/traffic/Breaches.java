package io.h2h.sandbox.traffic;

import java.util.ArrayList;
import java.util.List;

/** Broken promises. All are counted, and the first are kept. Any thread may add one. */
public final class Breaches {
    private static final int MAX_KEPT = 50;

    private final List<String> kept = new ArrayList<>();
    private long count;

    public synchronized void add(String sentence) {
        if (count++ < MAX_KEPT) {
            kept.add(sentence);
        }
    }

    public synchronized long count() {
        return count;
    }

    public synchronized List<String> first() {
        return List.copyOf(kept);
    }
}
