package io.h2h.flows.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks steps, and writes each anew for Camel from what was checked. */
final class StepReader {
    private static final List<String> FLAGS =
            Place.words("stopOnException copy doWhile streaming aggregateOnException rejectExecution");
    private static final List<String> TEXTS = Place.words("delimiter uriDelimiter filter");
    private static final List<String> CLAUSES = Place.words("doCatch doFinally onFallback");
    private static final List<String> CATCHABLE =
            Place.words("java.lang.Exception java.io.IOException org.apache.camel.ValidationException");
    private static final Map<String, String> TYPES = Map.of(
            "String", "java.lang.String",
            "byte[]", "byte[]",
            "Integer", "java.lang.Integer",
            "Long", "java.lang.Long",
            "Boolean", "java.lang.Boolean",
            "BigDecimal", "java.math.BigDecimal");

    private final Findings findings;
    private final Limits limits;

    StepReader(Findings findings) {
        this.findings = findings;
        this.limits = findings.limits();
    }

    List<Object> steps(Place holder) {
        return holder.items("steps").stream().map(this::step).toList();
    }

    private Object step(Place item) {
        for (String clause : CLAUSES) {
            if (item.has(clause)) {
                throw item.invalid(clause, "belongs beside the 'steps' of its pattern, and not among them");
            }
        }
        String pattern = item.onlyKey(Grammar.PATTERNS.keySet());
        Grammar grammar = requireNonNull(Grammar.PATTERNS.get(pattern));
        Place step = grammar.shorthandFor().isEmpty()
                ? item.section(pattern)
                : item.section(pattern, grammar.shorthandFor());
        step.allowOnly(grammar.allKeys());
        if (grammar.outsideEffect()) {
            findings.outsideEffect(step.path());
        }
        Map<String, Object> dsl = new LinkedHashMap<>();
        String id = findings.add(pattern, step);
        dsl.put("id", id);
        FLAGS.stream().filter(step::has).forEach(key -> dsl.put(key, step.flag(key, false)));
        TEXTS.stream().filter(step::has).forEach(key -> dsl.put(key, step.text(key)));
        if (step.has(Node.STRATEGY)) {
            strategy(step);
            dsl.put(Node.STRATEGY, id);
        }
        if (grammar.holds() != Grammar.Holds.NOTHING && !step.has("stream")) {
            boolean predicate = grammar.holds() == Grammar.Holds.PREDICATE || step.flag("doWhile", false);
            dsl.put("expression", findings.expression(step, predicate));
        }
        if (grammar.nests()) {
            // A filter that only lets through has nothing to do.
            dsl.put("steps", pattern.equals("filter") && !step.has("steps") ? List.of() : steps(step));
        }
        routing(pattern, step, dsl);
        content(pattern, step, dsl);
        protection(pattern, step, dsl);
        return Map.of(pattern, dsl);
    }

    private void routing(String pattern, Place step, Map<String, Object> dsl) {
        switch (pattern) {
            case "to" -> {
                findings.address(step.path(), step.text("uri"));
                dsl.put("uri", step.text("uri"));
            }
            case "toD", "wireTap" -> {
                findings.computedAddress(step.path(), step.text("uri"));
                dsl.put("uri", step.text("uri"));
                dsl.put("allowOptimisedComponents", false);
            }
            case "recipientList", "routingSlip", "dynamicRouter" ->
                constantOf(step)
                        .ifPresent(list -> Splitter.on(step.text("delimiter", step.text("uriDelimiter", ",")))
                                .trimResults()
                                .split(list)
                                .forEach(uri -> findings.address(step.path(), uri)));
            case "choice" -> choice(step, dsl);
            case "loadBalance" -> loadBalancer(step, dsl);
            case "loop" -> {
                if (!step.flag("doWhile", false)) {
                    requireNumber(step, 0, limits.rounds());
                }
            }
            case "sample" -> {
                if (step.has("messageFrequency")) {
                    step.allowOnly("messageFrequency id description");
                    dsl.put("messageFrequency", step.count("messageFrequency", 1, Integer.MAX_VALUE));
                } else {
                    dsl.put(
                            "samplePeriod",
                            step.time("samplePeriod", Duration.ofSeconds(1), Duration.ofDays(1))
                                    .toMillis());
                }
            }
            case "split" -> split(step, dsl);
            case "aggregate" -> aggregate(step, dsl);
            case "resequence" -> Sequencing.of(step, limits);
            case "sort" -> step.text("comparator", "");
            default -> {}
        }
    }

    private void content(String pattern, Place step, Map<String, Object> dsl) {
        switch (pattern) {
            case "setHeader", "setProperty", "removeHeader", "removeProperty" -> {
                String name = step.text("name");
                if (!name.matches("[\\w-]+") || (pattern.endsWith("Property") && name.matches("Camel.*|payment"))) {
                    throw step.invalid(
                            "name",
                            "must be letters, digits, '_' or '-', and not one of the gateway's or Camel's properties");
                }
                dsl.put("name", name);
            }
            case "convertBodyTo" -> {
                String type = TYPES.getOrDefault(step.text("type"), step.text("type"));
                if (!TYPES.containsValue(type)) {
                    throw step.invalid("type", "must be String, byte[], Integer, Long, Boolean or BigDecimal");
                }
                dsl.put("type", type);
            }
            case "enrich" -> {
                constantOf(step).ifPresent(uri -> findings.address(step.path(), uri));
                dsl.put("allowOptimisedComponents", false);
            }
            case "pollEnrich" -> {
                if (constantOf(step)
                        .filter(uri -> !(findings.address(step.path(), uri) instanceof Address.Http))
                        .isPresent()) {
                    throw new InvalidSetting(step.path(), "can poll only an HTTP address");
                }
                dsl.put(
                        "timeout",
                        step.time("timeout", Duration.ofSeconds(20), limits.delay())
                                .toMillis());
                dsl.put("allowOptimisedComponents", false);
            }
            case "claimCheck" -> {
                String operation = step.read(
                        settings -> settings.choice("operation", "", "Set", "Get", "GetAndRemove", "Push", "Pop"));
                dsl.put("operation", operation);
                if (!operation.startsWith("P")) {
                    dsl.put("key", template(step, "key"));
                }
            }
            case "marshal", "unmarshal" -> dsl.put(Format.of(step).name(), Map.of());
            default -> {}
        }
    }

    private void protection(String pattern, Place step, Map<String, Object> dsl) {
        switch (pattern) {
            case "idempotentConsumer" -> {
                step.flag("skipDuplicate", true);
                step.flag("removeOnFailure", true);
                dsl.put("idempotentRepository", step.text("idempotentRepository", "own"));
            }
            case "throttle" -> {
                requireNumber(step, 1, Integer.MAX_VALUE);
                dsl.put(
                        "timePeriodMillis",
                        step.time("timePeriodMillis", Duration.ofSeconds(1), limits.delay())
                                .toMillis());
                copyExpression(step, "correlationExpression", false, dsl);
            }
            case "delay" -> requireNumber(step, 0, limits.delay().toMillis());
            case "circuitBreaker" -> {
                Tripping.of(step);
                if (step.has("onFallback")) {
                    dsl.put("onFallback", block(step.section("onFallback")));
                }
            }
            case "doTry" -> doTry(step, dsl);
            case "throwException" -> dsl.put("message", template(step, "message"));
            case "log" -> {
                step.read(settings -> settings.choice("loggingLevel", "INFO", "DEBUG", "INFO", "WARN", "ERROR"));
                dsl.put("message", template(step, "message"));
            }
            default -> {}
        }
    }

    private void choice(Place step, Map<String, Object> dsl) {
        List<Object> branches = new ArrayList<>();
        for (Place when : step.items("when")) {
            when.allowOnly(Findings.LANGUAGES + " steps description");
            branches.add(Map.of("expression", findings.expression(when, true), "steps", steps(when)));
        }
        dsl.put("when", branches);
        if (step.has("otherwise")) {
            dsl.put("otherwise", block(step.section("otherwise")));
        }
    }

    private static void loadBalancer(Place step, Map<String, Object> dsl) {
        List<String> kinds = step.settings().values().keySet().stream()
                .filter(key -> key.endsWith("LoadBalancer"))
                .toList();
        if (kinds.size() != 1) {
            throw new InvalidSetting(
                    step.path(), "needs one of roundRobinLoadBalancer, randomLoadBalancer and failoverLoadBalancer");
        }
        Place balancer = step.section(kinds.get(0));
        if (!kinds.get(0).equals("failoverLoadBalancer")) {
            balancer.allowOnly("");
            dsl.put(kinds.get(0), Map.of());
            return;
        }
        balancer.allowOnly("maximumFailoverAttempts roundRobin sticky");
        // Camel's own default would go round for ever.
        int attempts = balancer.count(
                "maximumFailoverAttempts", Math.max(1, step.items("steps").size() - 1), 1_000);
        dsl.put(
                kinds.get(0),
                Map.of(
                        "maximumFailoverAttempts", attempts,
                        "roundRobin", balancer.flag("roundRobin", false),
                        "sticky", balancer.flag("sticky", false)));
    }

    private void split(Place step, Map<String, Object> dsl) {
        if (findings.forFile() && !step.has(Node.STRATEGY)) {
            dsl.put("stopOnException", true);
        }
        if (findings.forFile() && step.text(Node.STRATEGY, "").equals("latest")) {
            throw step.invalid(Node.STRATEGY, "is 'latest', which would lose all but the last piece of the file");
        }
        int group = step.count("group", 1, limits.groupSize());
        if (step.has("stream")) {
            step.allowOnly("stream streaming group aggregationStrategy stopOnException steps id description");
            step.read(settings -> settings.choice("stream", "", "ndjson", "lines", "chunks", "zip", "auto"));
            dsl.put("expression", Map.of("constant", Map.of("expression", step.text("stream"))));
            dsl.put("streaming", true);
        } else if (step.has("group")) {
            dsl.put("group", group);
        }
    }

    private void aggregate(Place step, Map<String, Object> dsl) {
        if (Place.words("completionSize completionSizeExpression completionPredicate completionTimeout").stream()
                .noneMatch(step::has)) {
            throw new InvalidSetting(
                    step.path(),
                    "has no bound; give it completionSize, completionSizeExpression, completionPredicate or completionTimeout");
        }
        Completion.of(step, limits);
        findings.nodes().values().stream()
                .filter(node -> node.pattern().equals("aggregate"))
                .map(node -> node.options().path())
                .filter(path -> path.startsWith(step.path() + "/"))
                .findFirst()
                .ifPresent(inner -> {
                    throw new InvalidSetting(inner, "cannot aggregate an aggregate again; use a second flow");
                });
        dsl.put("correlationExpression", findings.expressionIn(step.section("correlationExpression"), false));
        dsl.putIfAbsent(Node.STRATEGY, "list");
        copyExpression(step, "completionSizeExpression", false, dsl);
        copyExpression(step, "completionPredicate", true, dsl);
    }

    private void doTry(Place step, Map<String, Object> dsl) {
        if (!step.has("doCatch") && !step.has("doFinally")) {
            throw new InvalidSetting(step.path(), "needs doCatch or doFinally, beside its steps");
        }
        List<Object> catches = new ArrayList<>();
        for (Place caught : step.has("doCatch") ? step.items("doCatch") : List.<Place>of()) {
            caught.allowOnly("exception onWhen steps description");
            List<String> types = caught.read(settings -> settings.list("exception"));
            if (types.isEmpty() || !CATCHABLE.containsAll(types)) {
                throw caught.invalid("exception", "must be one or more of " + String.join(", ", CATCHABLE));
            }
            Map<String, Object> clause = new LinkedHashMap<>(Map.of("exception", types, "steps", steps(caught)));
            if (caught.has("onWhen")) {
                clause.put("onWhen", Map.of("expression", findings.expressionIn(caught.section("onWhen"), true)));
            }
            catches.add(clause);
        }
        dsl.put("doCatch", catches);
        if (step.has("doFinally")) {
            dsl.put("doFinally", block(step.section("doFinally")));
        }
    }

    private void strategy(Place step) {
        String name = step.text(Node.STRATEGY);
        if (name.startsWith(Node.JSONATA_STRATEGY)) {
            findings.snippet(new Snippet(
                    step.pathOf(Node.STRATEGY), "jsonata", name.substring(Node.JSONATA_STRATEGY.length()), false));
        } else if (!List.of("list", "latest", "original").contains(name)) {
            throw step.invalid(Node.STRATEGY, "must be list, latest, original or jsonata:EXPRESSION");
        }
    }

    private Map<String, Object> block(Place holder) {
        holder.allowOnly("steps description");
        return Map.of("steps", steps(holder));
    }

    private String template(Place step, String key) {
        findings.snippet(new Snippet(step.pathOf(key), "simple", step.text(key), false));
        return step.text(key);
    }

    private void copyExpression(Place step, String key, boolean predicate, Map<String, Object> dsl) {
        if (step.has(key)) {
            dsl.put(key, findings.expressionIn(step.section(key), predicate));
        }
    }

    private static void requireNumber(Place step, long min, long max) {
        constantOf(step)
                .ifPresent(text -> new Place(step.path(), new Settings(Map.of("constant", text)))
                        .read(settings -> settings.number("constant", min, min, max)));
    }

    /** The value of a step's expression, if it is known before any message comes. */
    private static Optional<String> constantOf(Place step) {
        if (step.has("expression")) {
            return constantOf(step.section("expression"));
        }
        return Stream.of("constant", "simple")
                .filter(step::has)
                .map(language -> step.section(language, "expression").text("expression"))
                .filter(text -> !text.contains("${"))
                .findFirst();
    }
}
