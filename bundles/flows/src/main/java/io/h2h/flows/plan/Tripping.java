package io.h2h.flows.plan;

/** When a circuit breaker opens, and for how long. */
public record Tripping(int failurePercent, int minimumCalls, int window, int openSeconds, int trialCalls) {
    public static Tripping of(Place step) {
        Place config = step.section("resilience4jConfiguration");
        config.allowOnly("failureRateThreshold minimumNumberOfCalls slidingWindowSize waitDurationInOpenState"
                + " permittedNumberOfCallsInHalfOpenState");
        return new Tripping(
                config.count("failureRateThreshold", 50, 100),
                config.count("minimumNumberOfCalls", 10, 10_000),
                config.count("slidingWindowSize", 100, 10_000),
                config.count("waitDurationInOpenState", 60, 86_400),
                config.count("permittedNumberOfCallsInHalfOpenState", 10, 10_000));
    }
}
