package io.h2h.sandbox.soak;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * What small files noticed. A file's time runs from just before its upload or rename until its final report has been
 * delivered, so it holds all the file's own work and any wait to be taken.
 */
public record Pause(Times quiet, Times swapping) {
    public static final long LIMIT_MS = 1000;

    /** The times of the files that were sent in one period. */
    public record Times(int files, long medianMs, long longestMs) {
        static Times of(List<Long> milliseconds) {
            List<Long> sorted = milliseconds.stream().sorted().toList();
            return sorted.isEmpty()
                    ? new Times(0, 0, 0)
                    : new Times(sorted.size(), sorted.get(sorted.size() / 2), sorted.get(sorted.size() - 1));
        }
    }

    @JsonProperty
    public long excessMs() {
        return Math.max(0, swapping.longestMs() - quiet.longestMs());
    }

    /** The whole time if that is within the limit, or else only its excess over the longest quiet time. */
    @JsonProperty
    public String measure() {
        return isWholeWithinLimit() ? "whole time" : "excess";
    }

    @JsonProperty
    public long pauseMs() {
        return isWholeWithinLimit() ? swapping.longestMs() : excessMs();
    }

    private boolean isWholeWithinLimit() {
        return swapping.longestMs() < LIMIT_MS;
    }
}
