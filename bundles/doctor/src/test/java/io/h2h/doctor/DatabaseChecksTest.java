package io.h2h.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.Settings;
import io.h2h.store.TestDatabase;
import io.h2h.store.node.NodeTable;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DatabaseChecksTest {
    private static final Installation PLAIN = new Installation(Map.of(), Map.of(), Map.of());

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    @Test
    void settingsThatCanForgetAPostingFail() {
        assertThat(Said.by(out -> DatabaseChecks.checkServer(out, server(Map.of()), PLAIN)))
                .isEmpty();
        Installation trusting = new Installation(Map.of(), Map.of("h2h.synchronousStandby", "true"), Map.of());

        assertThat(Said.by(out ->
                        DatabaseChecks.checkServer(out, server(Map.of("fsync", "off", "is local", "false")), trusting)))
                .containsExactly(
                        "FAIL fsync is off.",
                        "FAIL The connection is not TLS with a verified server.",
                        "FAIL h2h.synchronousStandby is true, but commits wait for no standby.");
    }

    @Test
    void aClockThatIsOffEitherWayIsFound() {
        assertThat(skewed(0)).isEmpty();
        assertThat(skewed(3600)).singleElement().asString().startsWith("FAIL This node's clock");
        assertThat(skewed(-3600)).singleElement().asString().startsWith("FAIL This node's clock");
    }

    @Test
    void runningNodesAreComparedAndTheirPoolsAddedUp() {
        store.database().migrate("doctor", Examination.class, "V1__node_facts.sql");
        describe("a", "production", "1.0.0");
        describe("b", "test", "1.1.0");
        describe("gone", "other", "0.1.0");
        store.update("UPDATE node SET seen_at = now() + interval '1 h', dead_at = CASE id WHEN 'gone' THEN now() END");
        NodeFacts nodes = store.database().call(NodeFacts::read);

        assertThat(Said.by(nodes::check))
                .containsExactly(
                        "WARN Nodes differ in bundle plugin: 1.0.0 on a; 1.1.0 on b.",
                        "FAIL Nodes differ in h2h.environment: production on a; test on b.");
        assertThat(Said.by(out ->
                        DatabaseChecks.checkConnections(out, server(Map.of("max_connections", "100")), nodes.pools())))
                .containsExactly("FAIL The server allows 97 connections, and 2 node(s) may open 112.");
    }

    private void describe(String id, String environment, String version) {
        Installation node = new Installation(
                Map.of(Installation.DATABASE, new Settings(Map.of("hikari.maximumPoolSize", "56"))),
                Map.of("h2h.node", id, "h2h.environment", environment),
                Map.of("plugin", version));
        store.database().run(tx -> {
            NodeTable.beat(tx, id);
            NodeFacts.store(tx, id, NodeFacts.of(node));
        });
    }

    private List<String> skewed(int seconds) {
        Clock clock = Clock.offset(Clock.systemUTC(), Duration.ofSeconds(seconds));
        return Said.by(out -> store.database().run(tx -> DatabaseChecks.checkClock(out, tx, clock)));
    }

    /** The real server's settings, as production would have them, but for some. */
    private Settings server(Map<String, String> changes) {
        Map<String, Object> values =
                new HashMap<>(store.database().call(DatabaseChecks::read).values());
        List.of("fsync", "full_page_writes", "synchronous_commit", "archive_mode")
                .forEach(name -> values.put(name, "on"));
        values.put("is superuser", "off");
        values.putAll(changes);
        return new Settings(values);
    }
}
