package io.h2h.monitoring;

import io.h2h.host.operator.ClearingNotices;
import io.h2h.host.operator.EventBacklogs;
import io.h2h.host.operator.PostingControl;
import io.h2h.monitoring.Families.Family;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.payment.OpenCount;
import io.h2h.store.payment.PaymentState;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** What waits in the database, the same on every node. Only open work is read, so history costs nothing. */
final class StoreMetrics {
    private static final String QUEUE = """
            SELECT w.partner_id, lower(kind) AS phase, count(DISTINCT file_id) AS files, min(received_at) AS oldest,
                CASE WHEN token IS NOT NULL AND leased_until > now() THEN 'running'
                    WHEN wait_code IS NULL THEN 'due' ELSE coalesce(lower(wait_kind), 'due') END AS state,
                max(CASE WHEN due_at < now() AND (token IS NULL OR leased_until < now()) THEN extract(epoch FROM
                    now() - greatest(due_at, received_at, CASE WHEN token IS NOT NULL THEN leased_until END)) ELSE 0 END) AS overdue
            FROM work w, LATERAL (SELECT received_at FROM payment_file WHERE id = w.file_id OFFSET 0) f GROUP BY 1, 2, 5""";

    private record Queue(String partnerId, String phase, String state, long files, Instant oldest, double overdue) {}

    private StoreMetrics() {}

    static void addWaiting(Families out, Database database) {
        database.run(tx -> {
            tx.planningAfresh().later("SET LOCAL statement_timeout = '10s'");
            addQueues(out, tx);
            addOpenPayments(out, OpenCount.all(tx));
        });
    }

    static void addObstacles(Families out, PostingControl control) {
        PostingControl.Obstacles obstacles = control.obstacles();
        Family paused = out.gauge("posting_paused", "1 for each pause; with no partner, of all.", "partner");
        obstacles.pauses().forEach(pause -> paused.add(1, pause.partnerId()));
        Family open = out.gauge("circuit_open_seconds", "How long a provider's circuit has been open.", "provider");
        obstacles
                .openCircuits()
                .forEach(circuit -> open.add(Families.secondsSince(circuit.since()), circuit.provider()));
        out.gauge("database_trusted", "0 after a restore or fail-over, until it is reconciled.")
                .add(obstacles.databaseDoubt() == null ? 1 : 0);
        out.gauge("nodes", "Nodes that are heard from.")
                .add(control.nodes().stream()
                        .filter(PostingControl.Node::beating)
                        .count());
    }

    static void addEvents(Families out, EventBacklogs backlogs) {
        Family waiting = out.gauge("event_backlog", "Events that a channel has yet to deliver.", "channel");
        Family age = out.gauge("event_oldest_seconds", "The age of the oldest of them.", "channel");
        for (EventBacklogs.Backlog backlog : backlogs.list()) {
            Instant oldest = backlog.oldest();
            waiting.add(backlog.waiting(), backlog.name());
            age.add(oldest == null ? 0 : Families.secondsSince(oldest), backlog.name());
        }
    }

    static void addNotices(Families out, ClearingNotices notices) {
        out.gauge("notice_entries", "Entries of settlements and returns that wait for approval, up to 100.")
                .add(notices.overview().proposals().size());
    }

    private static void addQueues(Families out, Transaction tx) {
        List<Queue> queues = tx.list(
                QUEUE,
                row -> new Queue(
                        row.getString("partner_id"),
                        row.getString("phase"),
                        row.getString("state"),
                        row.getLong("files"),
                        Transaction.instant(row, "oldest"),
                        row.getDouble("overdue")));
        Family depth = out.gauge("queue_depth", "Files with work left.", "partner", "phase", "state");
        Family age = out.gauge("queue_oldest_seconds", "Since the first of them arrived.", "partner", "phase", "state");
        for (Queue queue : queues) {
            depth.add(queue.files(), queue.partnerId(), queue.phase(), queue.state());
            age.add(Families.secondsSince(queue.oldest()), queue.partnerId(), queue.phase(), queue.state());
        }
        out.gauge("queue_overdue_seconds", "The longest that work has been due with no node on it.")
                .add(queues.stream().mapToDouble(Queue::overdue).max().orElse(0));
        out.gauge("dead_letters", "Files whose work waits for an operator.")
                .add(queues.stream()
                        .filter(queue -> queue.state().equals("dead_letter")
                                || queue.state().equals("review"))
                        .mapToLong(Queue::files)
                        .sum());
    }

    private static void addOpenPayments(Families out, List<OpenCount> counts) {
        Family pending = out.gauge("pending_payments", "Payments that are not final.", "partner", "state");
        Family age = out.gauge("pending_oldest_seconds", "Since the first of them arrived.", "partner", "state");
        for (OpenCount count : counts) {
            String state = count.state().name().toLowerCase(Locale.ROOT);
            pending.add(count.payments(), count.partnerId(), state);
            age.add(Families.secondsSince(count.oldest()), count.partnerId(), state);
        }
        out.gauge("doubts", "Payments that may have been posted.").add(total(counts, PaymentState.IN_DOUBT));
        out.gauge("holds", "Payments that wait for review.").add(total(counts, PaymentState.HELD));
    }

    private static long total(List<OpenCount> counts, PaymentState state) {
        return counts.stream()
                .filter(count -> count.state() == state)
                .mapToLong(OpenCount::payments)
                .sum();
    }
}
