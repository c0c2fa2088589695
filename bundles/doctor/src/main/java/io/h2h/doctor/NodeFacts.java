package io.h2h.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.h2h.api.GatewayException;
import io.h2h.host.config.Secrets;
import io.h2h.host.operator.Doctor.Level;
import io.h2h.store.Transaction;
import io.h2h.store.node.NodeTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What must be the same on all nodes. Each stores its own, since they share nothing but the database. */
final class NodeFacts {
    private static final String POOL = "hikari.maximumPoolSize";
    private static final String NAME = "h2h.node";
    private static final String BUNDLE = "bundle ";
    private static final String ABSENT = "none";
    private static final int DEFAULT_POOL = 10;

    private final Map<String, Map<String, String>> byNode;

    NodeFacts(Map<String, Map<String, String>> byNode) {
        this.byNode = byNode;
    }

    static Map<String, String> of(Installation node) {
        Map<String, String> facts = new TreeMap<>();
        node.bundles().forEach((name, versions) -> facts.put(BUNDLE + name, versions));
        facts.put(NAME, node.property(NAME, "node"));
        facts.put(POOL, node.settings(Installation.DATABASE).text(POOL, Integer.toString(DEFAULT_POOL)));
        facts.put("h2h.environment", node.property("h2h.environment", "production"));
        facts.put("h2h.fourEyes", node.property("h2h.fourEyes", "the default"));
        for (String flag : List.of("h2h.sandbox", "h2h.synchronousStandby")) {
            facts.put(flag, Boolean.toString(node.flag(flag)));
        }
        if (node.has(Installation.FINACLE)) {
            for (String key : List.of("maxConnections", "longestProcessingTime", "inquiryScript")) {
                facts.put(
                        "Finacle's " + key, node.settings(Installation.FINACLE).text(key, "the default"));
            }
        }
        if (node.settings(Installation.MAILBOX).has("hostKey")) {
            facts.put(
                    "the mailbox's host key",
                    digest(node.settings(Installation.MAILBOX).text("hostKey")));
        }
        return facts;
    }

    static void store(Transaction tx, String nodeId, Map<String, String> facts) {
        tx.lock("node-facts");
        tx.update(
                "DELETE FROM node_fact WHERE node = ? OR node IN (SELECT id FROM node WHERE dead_at IS NOT NULL)",
                nodeId);
        tx.update(
                "INSERT INTO node_fact SELECT ?, * FROM unnest(?::text[], ?::text[])",
                nodeId,
                facts.keySet().toArray(String[]::new),
                facts.values().toArray(String[]::new));
    }

    /** Of the nodes that are heard from. */
    static NodeFacts read(Transaction tx) {
        Map<String, Map<String, String>> byNode = new TreeMap<>();
        for (NodeTable.Node node : NodeTable.all(tx)) {
            if (node.beating()) {
                Map<String, String> facts = new TreeMap<>();
                tx.list(
                                "SELECT name, value FROM node_fact WHERE node = ?",
                                row -> Map.entry(row.getString(1), row.getString(2)),
                                node.id())
                        .forEach(fact -> facts.put(fact.getKey(), fact.getValue()));
                byNode.put(node.id(), facts);
            }
        }
        return new NodeFacts(byNode);
    }

    /** A node that has not told its own is taken to have the largest that is known. */
    List<Integer> pools() {
        List<Integer> pools = byNode.values().stream()
                .filter(facts -> facts.containsKey(POOL))
                .map(facts -> Integer.valueOf(facts.getOrDefault(POOL, "").strip()))
                .collect(Collectors.toCollection(ArrayList::new));
        int largest = pools.stream().max(Comparator.naturalOrder()).orElse(DEFAULT_POOL);
        pools.addAll(Collections.nCopies(byNode.size() - pools.size(), largest));
        return pools;
    }

    void check(Findings out) {
        Map<String, Map<String, String>> described = new TreeMap<>();
        Set<String> names = new TreeSet<>();
        byNode.forEach((node, facts) -> {
            if (facts.isEmpty()) {
                out.warn("Node " + node + " has not described itself.", "Run h2h:doctor on it.");
            } else {
                described.put(node, facts);
                names.addAll(facts.keySet());
            }
        });
        for (String name : names) {
            compare(out, name, described);
        }
        if (byNode.size() == 1) {
            out.warn("Only one node runs, so a restart is an outage.", "Add a second node.");
        }
        out.otherwiseOk(byNode.size() + " nodes run, with the same bundles and settings.");
    }

    private static void compare(Findings out, String name, Map<String, Map<String, String>> nodes) {
        Map<String, List<String>> holders = new TreeMap<>();
        nodes.forEach(
                (node, facts) -> holders.computeIfAbsent(facts.getOrDefault(name, ABSENT), unused -> new ArrayList<>())
                        .add(node));
        if (name.equals(NAME)) {
            if (holders.size() < nodes.size()) {
                out.warn(
                        "Nodes share a name, so traces do not tell them apart.",
                        "Set h2h.node in each etc/system.properties.");
            }
        } else if (holders.size() > 1 && !name.equals(POOL)) {
            String values = holders.entrySet().stream()
                    .map(value -> value.getKey() + " on " + Findings.some(value.getValue()))
                    .collect(Collectors.joining("; "));
            // Bundles differ in every rolling upgrade, and a node need not serve SFTP.
            boolean tolerable = name.startsWith(BUNDLE) || (holders.size() == 2 && holders.containsKey(ABSENT));
            out.add(
                    tolerable ? Level.WARN : Level.FAIL,
                    "Nodes differ in " + name + ": " + values + ".",
                    "Give all nodes the same.");
        }
    }

    private static String digest(String reference) {
        try {
            return "digest "
                    + Hashing.sha256()
                            .hashString(Secrets.text(reference), UTF_8)
                            .toString()
                            .substring(0, 8);
        } catch (GatewayException e) {
            return "unreadable";
        }
    }
}
