package io.h2h.flows.plan;

import io.h2h.api.InvalidSetting;
import io.h2h.host.config.Definition;
import io.h2h.host.config.Phase;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A flow that holds nothing but what is allowed.
 *
 * @param routes in Camel's YAML DSL; each step's id is its key in {@code nodes}
 * @param outsideEffect the path of the first thing that keeps state, waits or calls outside; empty if there is none
 */
public record Plan(
        String name,
        int version,
        Limits limits,
        Policy policy,
        Reach reach,
        Map<String, String> schemas,
        List<Object> routes,
        Map<String, Node> nodes,
        List<Snippet> snippets,
        String outsideEffect) {
    /** The route that holds the flow's own {@code steps}. */
    public static final String START = "h2h-start";

    private static final String DIRECT = "direct:";
    private static final String ROUTE_OPTIONS = " errorHandler streamCache description";

    /** Throws {@link InvalidSetting} for the first fault. */
    public static Plan of(Definition definition) {
        Place flow = new Place("", definition.settings());
        flow.allowOnly("for steps routes limits hosts policy schemas" + ROUTE_OPTIONS);
        boolean forFile = flow.read(settings -> settings.choice("for", "payments", "payments", "file"))
                .equals("file");
        Map<String, String> schemas = new LinkedHashMap<>();
        Place written = flow.section("schemas");
        written.settings().values().keySet().forEach(name -> schemas.put(name, written.text(name)));
        Map<String, Written> routes = routesOf(flow);
        Reach reach = new Reach(forFile, routes.keySet(), hostsOf(flow), schemas.keySet());
        Limits limits = Limits.of(flow.section("limits"));

        Findings findings = new Findings(limits, reach);
        List<Object> dsl = new ArrayList<>();
        dsl.add(new Written(flow, flow).toDsl(START, findings));
        routes.forEach((name, route) -> dsl.add(route.toDsl(name, findings)));
        if (flow.has("hosts")) {
            findings.outsideEffect("hosts");
        }
        return new Plan(
                definition.name(),
                definition.version(),
                limits,
                Policy.of(flow.section("policy")),
                reach,
                schemas,
                dsl,
                findings.nodes(),
                findings.snippets(),
                findings.outsideEffect());
    }

    public boolean hasOutsideEffects() {
        return !outsideEffect.isEmpty();
    }

    /** Throws {@link InvalidSetting} unless the flow can be a step of that phase. */
    public void checkPlace(Phase phase) {
        if (reach.forFile() && phase != Phase.INTAKE) {
            throw new InvalidSetting("for", "is 'file', so the flow belongs in intake, before the reader");
        }
        if (phase != Phase.INTAKE && phase != Phase.SCREENING) {
            throw new InvalidSetting("for", "is 'payments', so the flow belongs in intake or screening");
        }
        if (hasOutsideEffects() && phase != Phase.SCREENING) {
            throw new InvalidSetting(
                    outsideEffect, "keeps state, waits or calls outside, so the flow belongs in screening");
        }
    }

    private static List<Host> hostsOf(Place flow) {
        if (!flow.has("hosts")) {
            return List.of();
        }
        List<?> hosts = flow.value("hosts") instanceof List<?> many ? many : List.of(flow.value("hosts"));
        return IntStream.range(0, hosts.size())
                .mapToObj(i ->
                        Place.of("hosts/" + i, hosts.get(i) instanceof String url ? Map.of("url", url) : hosts.get(i)))
                .map(Host::of)
                .toList();
    }

    private static Map<String, Written> routesOf(Place flow) {
        Map<String, Written> routes = new LinkedHashMap<>();
        for (Place item : flow.has("routes") ? flow.items("routes") : List.<Place>of()) {
            Place route = item.onlyKey(List.of("from", "route")).equals("route") ? item.section("route") : item;
            route.allowOnly("from id" + ROUTE_OPTIONS);
            Place from = route.section("from");
            from.allowOnly("uri steps");
            String uri = from.text("uri");
            if (!uri.matches(DIRECT + "(?!h2h-)[\\w-]+")
                    || routes.put(uri.substring(DIRECT.length()), new Written(route, from)) != null) {
                throw from.invalid("uri", "must be direct:NAME, with a name of its own");
            }
        }
        return routes;
    }

    private record Written(Place route, Place from) {
        Object toDsl(String name, Findings findings) {
            return Map.of(
                    "route",
                    Map.of(
                            "id", name,
                            "streamCache", route.flag("streamCache", false),
                            "errorHandler", ErrorHandlers.toDsl(route, findings),
                            "from", Map.of("uri", DIRECT + name, "steps", new StepReader(findings).steps(from))));
        }
    }
}
