package io.h2h.flows.plan;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Checks a route's error handler. With none, a failure goes to the caller, so that it has one owner. */
public final class ErrorHandlers {
    /** The name of the processor that sees each message on its way to a dead letter endpoint. */
    public static final String ON_DEAD_LETTER = "onDeadLetter";

    private static final String DEAD_LETTER = "deadLetterChannel";
    private static final int MAX_REDELIVERIES = 100;

    private ErrorHandlers() {}

    static Map<String, Object> toDsl(Place route, Findings findings) {
        if (!route.has("errorHandler")) {
            return Map.of("noErrorHandler", Map.of());
        }
        String kind = route.section("errorHandler").onlyKey(List.of(DEAD_LETTER, "defaultErrorHandler"));
        Place handler = route.section("errorHandler").section(kind);
        handler.allowOnly(kind.equals(DEAD_LETTER) ? "redeliveryPolicy deadLetterUri" : "redeliveryPolicy");
        Map<String, Object> dsl = new LinkedHashMap<>();
        dsl.put("redeliveryPolicy", policy(handler.section("redeliveryPolicy"), findings));
        if (kind.equals(DEAD_LETTER)) {
            findings.address(handler.pathOf("deadLetterUri"), handler.text("deadLetterUri"));
            dsl.put("deadLetterUri", handler.text("deadLetterUri"));
            dsl.put("onPrepareFailureRef", ON_DEAD_LETTER);
        }
        return Map.of(kind, dsl);
    }

    private static Map<String, Object> policy(Place policy, Findings findings) {
        policy.allowOnly(
                "maximumRedeliveries redeliveryDelay maximumRedeliveryDelay useExponentialBackOff backOffMultiplier");
        long redeliveries = policy.read(settings -> settings.number("maximumRedeliveries", 0, 0, MAX_REDELIVERIES));
        if (redeliveries > 0) {
            findings.outsideEffect(policy.path());
        }
        Duration limit = findings.limits().delay();
        return Map.of(
                "maximumRedeliveries", redeliveries,
                "redeliveryDelay",
                        policy.time("redeliveryDelay", Duration.ofSeconds(1), limit)
                                .toMillis(),
                "maximumRedeliveryDelay",
                        policy.time("maximumRedeliveryDelay", limit, limit).toMillis(),
                "useExponentialBackOff", policy.flag("useExponentialBackOff", false),
                "backOffMultiplier", policy.count("backOffMultiplier", 2, 10),
                "logExhausted", false,
                "logRetryAttempted", false);
    }
}
