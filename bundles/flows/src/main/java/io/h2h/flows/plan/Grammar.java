package io.h2h.flows.plan;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The patterns that a flow may use, and the keys that each may have. Whatever is not here never reaches Camel. */
record Grammar(Holds holds, boolean nests, boolean outsideEffect, String shorthandFor, String keys) {
    enum Holds {
        NOTHING,
        EXPRESSION,
        PREDICATE
    }

    static final Map<String, Grammar> PATTERNS = patterns();

    private static Map<String, Grammar> patterns() {
        String fanOut = " aggregationStrategy stopOnException";
        Map<String, Grammar> all = new TreeMap<>();
        all.put("to", plain("uri").shorthand("uri"));
        all.put("toD", plain("uri").shorthand("uri"));
        all.put("choice", plain("when otherwise"));
        all.put("filter", predicate().nesting());
        all.put("multicast", plain(fanOut).nesting());
        all.put("pipeline", plain("").nesting());
        all.put("recipientList", expression("delimiter" + fanOut));
        all.put("routingSlip", expression("uriDelimiter"));
        all.put("dynamicRouter", expression("uriDelimiter"));
        all.put(
                "loadBalance",
                plain("roundRobinLoadBalancer randomLoadBalancer failoverLoadBalancer")
                        .nesting());
        all.put("wireTap", plain("uri").shorthand("uri").outside());
        all.put("loop", expression("copy doWhile").nesting());
        all.put("stop", plain(""));
        all.put(
                "sample",
                plain("samplePeriod messageFrequency").shorthand("samplePeriod").outside());

        all.put("split", expression("stream streaming delimiter group" + fanOut).nesting());
        all.put(
                "aggregate",
                plain("correlationExpression aggregationStrategy completionSize completionSizeExpression"
                                + " completionPredicate eagerCheckCompletion completionTimeout forceCompletionOnStop")
                        .nesting()
                        .outside());
        all.put("resequence", expression("batchConfig streamConfig").nesting());
        all.put("sort", expression("comparator"));

        all.put("setBody", expression(""));
        all.put("transform", expression(""));
        all.put("setHeader", expression("name"));
        all.put("setProperty", expression("name"));
        all.put("removeHeader", plain("name").shorthand("name"));
        all.put("removeProperty", plain("name").shorthand("name"));
        all.put("convertBodyTo", plain("type").shorthand("type"));
        all.put("script", expression(""));
        all.put("enrich", expression("aggregationStrategy aggregateOnException"));
        all.put("pollEnrich", expression("aggregationStrategy timeout").outside());
        all.put("claimCheck", plain("operation key filter").outside());
        all.put("marshal", plain("csv json jacksonXml zipFile"));
        all.put("unmarshal", plain("csv json jacksonXml zipFile"));

        all.put("validate", predicate());
        all.put(
                "idempotentConsumer",
                expression("idempotentRepository skipDuplicate removeOnFailure")
                        .nesting()
                        .outside());
        all.put(
                "throttle",
                expression("timePeriodMillis rejectExecution correlationExpression")
                        .outside());
        all.put("delay", expression("").outside());
        all.put(
                "circuitBreaker",
                plain("resilience4jConfiguration onFallback").nesting().outside());
        all.put("doTry", plain("doCatch doFinally").nesting());
        all.put("throwException", plain("message"));
        all.put("log", plain("message loggingLevel").shorthand("message"));
        return Collections.unmodifiableMap(all);
    }

    String allKeys() {
        return keys + (holds == Holds.NOTHING ? "" : " " + Findings.LANGUAGES) + (nests ? " steps" : "")
                + " id description";
    }

    private static Grammar plain(String keys) {
        return new Grammar(Holds.NOTHING, false, false, "", keys);
    }

    private static Grammar expression(String keys) {
        return new Grammar(Holds.EXPRESSION, false, false, "", keys);
    }

    private static Grammar predicate() {
        return new Grammar(Holds.PREDICATE, false, false, "", "");
    }

    private Grammar nesting() {
        return new Grammar(holds, true, outsideEffect, shorthandFor, keys);
    }

    private Grammar outside() {
        return new Grammar(holds, nests, true, shorthandFor, keys);
    }

    private Grammar shorthand(String key) {
        return new Grammar(holds, nests, outsideEffect, key, keys);
    }
}
