package io.h2h.review;

import io.h2h.api.Problem;
import io.h2h.host.operator.PostingControl;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.node.NodeTable;
import io.h2h.store.posting.Breaker;
import io.h2h.store.posting.DatabaseIdentity;
import io.h2h.store.posting.Pauses;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@link PostingControl} on the store. */
record PostingSwitches(Desk desk) implements PostingControl {
    @Override
    public Obstacles obstacles() {
        return desk.database()
                .call(tx -> new Obstacles(
                        Pauses.all(tx).stream()
                                .map(pause ->
                                        new Pause(pause.partnerId(), pause.actor(), pause.reason(), pause.since()))
                                .toList(),
                        Breaker.all(tx).stream()
                                .map(open -> new Circuit(open.provider(), open.cause(), open.since(), open.retryAt()))
                                .toList(),
                        DatabaseIdentity.doubt(tx, desk.synchronousStandby())
                                .map(Problem::detail)
                                .orElse(null)));
    }

    @Override
    public String pause(@Nullable String partnerId, String reason, String actor) {
        return desk.database().call(tx -> {
            if (!Pauses.pause(tx, Objects.requireNonNullElse(partnerId, Pauses.ALL), actor, reason)) {
                throw new IllegalArgumentException(posting(partnerId) + " is paused already.");
            }
            return done(tx, actor, "POSTING_PAUSED", (posting(partnerId) + " is paused. " + reason).strip());
        });
    }

    @Override
    public String resume(@Nullable String partnerId, String actor) {
        return desk.database().call(tx -> {
            if (!Pauses.resume(tx, Objects.requireNonNullElse(partnerId, Pauses.ALL))) {
                throw new IllegalArgumentException(
                        posting(partnerId) + " has no pause of its own; h2h:posting lists them.");
            }
            String others = Pauses.all(tx).isEmpty() ? "" : " Other pauses remain; h2h:posting lists them.";
            return done(tx, actor, "POSTING_RESUMED", posting(partnerId) + " is resumed." + others);
        });
    }

    @Override
    public List<Node> nodes() {
        return desk.database().call(NodeTable::all).stream()
                .map(node -> new Node(node.id(), node.startedAt(), node.seenAt(), node.beating(), node.deadAt()))
                .toList();
    }

    @Override
    public String confirmDead(String nodeId, String actor) {
        return desk.database().call(tx -> {
            // Locked, so that no beat slips in between the look and the confirmation.
            if (tx.first("SELECT FROM node WHERE id = ? FOR UPDATE", row -> true, nodeId)
                    .isEmpty()) {
                throw new IllegalArgumentException(
                        "There is no node " + Problem.quote(nodeId) + "; h2h:nodes lists them.");
            }
            if (NodeTable.all(tx).stream().anyMatch(node -> node.id().equals(nodeId) && node.beating())) {
                throw new IllegalArgumentException("Node " + nodeId + " is still heard from.");
            }
            NodeTable.confirmDead(tx, nodeId);
            InquirySchedule.wakeAll(tx);
            return done(tx, actor, "NODE_CONFIRMED_DEAD", "Node " + nodeId + " is confirmed dead.");
        });
    }

    @Override
    public String databaseReconciled(String actor) {
        return desk.database().call(tx -> {
            Problem change = DatabaseIdentity.doubt(tx, false)
                    .orElseThrow(() -> new IllegalArgumentException("This database is the trusted one already."));
            DatabaseIdentity.trustCurrent(tx);
            InquirySchedule.wakeAll(tx);
            return done(tx, actor, "DATABASE_RECONCILED", change.detail() + " It is trusted from now on.");
        });
    }

    private String done(Transaction tx, String actor, String event, String sentence) {
        desk.audit(tx, AuditTrail.NO_FILE, actor, event, sentence);
        return sentence;
    }

    private static String posting(@Nullable String partnerId) {
        return partnerId == null ? "All posting" : "Posting for " + partnerId;
    }
}
