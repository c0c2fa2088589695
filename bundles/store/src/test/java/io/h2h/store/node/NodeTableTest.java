package io.h2h.store.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.store.TestDatabase;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NodeTableTest {
    private static final String ID = "node#1";

    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    @BeforeEach
    void beat() {
        store.database().run(tx -> NodeTable.beat(tx, ID));
    }

    @Test
    void silenceDoesNotMakeANodeDead() {
        assertThat(node().beating()).isTrue();
        store.update("UPDATE node SET seen_at = now() - interval '1 day'");
        assertThat(node().beating()).isFalse();
        assertThat(node().deadAt()).isNull();
    }

    @Test
    void aDeathKeepsItsFirstTimeUntilTheNodeIsHeardFromAgain() {
        assertThat(confirmDead(ID)).isTrue();
        Instant first = node().deadAt();
        confirmDead(ID);
        assertThat(node().deadAt()).isNotNull().isEqualTo(first);
        assertThat(node().beating()).isFalse();
        beat();
        assertThat(node().deadAt()).isNull();
    }

    @Test
    void anUnknownNodeCannotBeConfirmedDead() {
        assertThat(confirmDead("node#2")).isFalse();
    }

    private boolean confirmDead(String id) {
        return store.database().call(tx -> NodeTable.confirmDead(tx, id));
    }

    private NodeTable.Node node() {
        return store.database().call(NodeTable::all).get(0);
    }
}
