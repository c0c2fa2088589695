package io.h2h.flows.plan;

import io.h2h.api.InvalidSetting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks the expressions and addresses of one flow, and gathers what is met on the way through it. */
final class Findings {
    static final String LANGUAGES = "simple constant header exchangeProperty tokenize jsonata language expression";

    private final Limits limits;
    private final Reach reach;
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final List<Snippet> snippets = new ArrayList<>();
    private final Set<String> labels = new HashSet<>();
    private String outsideEffect = "";

    Findings(Limits limits, Reach reach) {
        this.limits = limits;
        this.reach = reach;
    }

    Limits limits() {
        return limits;
    }

    boolean forFile() {
        return reach.forFile();
    }

    Map<String, Node> nodes() {
        return nodes;
    }

    List<Snippet> snippets() {
        return snippets;
    }

    String outsideEffect() {
        return outsideEffect;
    }

    void outsideEffect(String path) {
        if (forFile()) {
            throw new InvalidSetting(
                    path,
                    "keeps state, waits or calls outside, which a flow for a file may not: the signature is not yet proven");
        }
        outsideEffect = outsideEffect.isEmpty() ? path : outsideEffect;
    }

    /** Returns the step's id in the routes. */
    String add(String pattern, Place options) {
        String label = options.text("id", options.path());
        if (!labels.add(label)) {
            throw options.invalid("id", "is already the id of another step");
        }
        String id = "step" + nodes.size();
        nodes.put(id, new Node(label, pattern, options));
        return id;
    }

    /** The one expression among the keys of {@code holder}, in the DSL's long form. */
    Map<String, Object> expression(Place holder, boolean predicate) {
        List<String> given = Place.words(LANGUAGES).stream().filter(holder::has).toList();
        if (given.size() != 1) {
            throw new InvalidSetting(
                    holder.path(),
                    "needs one expression: simple, constant, header, exchangeProperty, tokenize or jsonata");
        }
        String language = given.get(0);
        if (language.equals("expression")) {
            return expressionIn(holder.section(language), predicate);
        }
        if (language.equals("tokenize")) {
            Place tokenize = holder.section(language, "token");
            tokenize.allowOnly("token");
            SimpleText.check(tokenize.path(), tokenize.text("token"), false);
            return Map.of(language, Map.of("token", tokenize.text("token")));
        }
        Place written = holder.section(language, "expression");
        boolean generic = language.equals("language");
        written.allowOnly(generic ? "language expression" : "expression");
        if (generic && !written.text("language").equals("jsonata")) {
            throw written.invalid("language", "must be jsonata");
        }
        String text = written.text("expression");
        if (generic || language.equals("jsonata")) {
            snippet(new Snippet(written.path(), "jsonata", text, predicate));
            return Map.of("language", Map.of("language", "jsonata", "expression", text));
        }
        if (language.equals("constant")) {
            SimpleText.refuseResource(written.path(), text);
        } else {
            // The name of a header or a property is Simple too.
            snippet(new Snippet(written.path(), "simple", text, predicate && language.equals("simple")));
        }
        return Map.of(language, Map.of("expression", text, "trim", predicate));
    }

    /** For a map that holds an expression and nothing else. */
    Map<String, Object> expressionIn(Place holder, boolean predicate) {
        holder.allowOnly(LANGUAGES);
        return expression(holder, predicate);
    }

    void snippet(Snippet snippet) {
        if (snippet.language().equals("simple")) {
            SimpleText.check(snippet.path(), snippet.text(), snippet.predicate());
        } else {
            SimpleText.refuseResource(snippet.path(), snippet.text());
        }
        snippets.add(snippet);
    }

    Address address(String path, String uri) {
        try {
            if (uri.contains("${")) {
                throw new IllegalArgumentException("is computed, which needs toD");
            }
            return reach.resolve(uri);
        } catch (IllegalArgumentException e) {
            throw new InvalidSetting(path, "has an address that " + complaintOf(e));
        }
    }

    /** As far as it can be judged before it is computed. */
    void computedAddress(String path, String uri) {
        if (!uri.contains("${")) {
            address(path, uri);
        } else if (uri.startsWith("${") || Reach.SCHEMES.stream().anyMatch(scheme -> uri.startsWith(scheme + ":"))) {
            snippet(new Snippet(path, "simple", uri, false));
        } else {
            throw new InvalidSetting(path, "has an address that " + complaintOf(Reach.unknownScheme()));
        }
    }

    private static String complaintOf(IllegalArgumentException e) {
        return (e instanceof InvalidSetting ? "has a wrong parameter: " : "") + e.getMessage();
    }
}
