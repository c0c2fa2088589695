package io.h2h.events;

import io.h2h.host.operator.EventBacklogs.Backlog;
import io.h2h.store.Transaction;
import io.h2h.store.event.EventChannel;
import io.h2h.store.event.EventChannelTable;
import io.h2h.store.event.Outbox;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Counts what waits in the outbox. */
final class Backlogs {
    private static final String WAITING =
            "SELECT coalesce(sum(coalesce(bit_count(payments), 1)), 0) AS waiting, min(at) AS oldest FROM event_outbox o WHERE ";

    private Backlogs() {}

    static List<Backlog> read(Transaction tx, Predicate<String> typeIsInstalled) {
        List<Backlog> backlogs = new ArrayList<>(tx.list(
                WAITING + "clearing AND" + OutboxTable.HAS_NO_CHANNEL + "HAVING count(*) > 0",
                row -> new Backlog(
                        "",
                        "",
                        List.of(Outbox.PAYMENT_POSTED),
                        row.getLong("waiting"),
                        oldest(row),
                        "",
                        "Instructions to clearing wait for a channel.")));
        for (EventChannel channel : EventChannelTable.read(tx)) {
            backlogs.addAll(tx.list(
                    "SELECT w.*, CASE WHEN leased_until > now() THEN node ELSE '' END AS node, coalesce(last_error, '') AS error FROM ("
                            + WAITING + "channel = ?) w LEFT JOIN event_relay ON channel = ?",
                    row -> new Backlog(
                            channel.name(),
                            channel.type(),
                            channel.codes(),
                            row.getLong("waiting"),
                            oldest(row),
                            row.getString("node"),
                            row.getString("node").isEmpty() && !typeIsInstalled.test(channel.type())
                                    ? "The type " + channel.type() + " is not installed on this node."
                                    : row.getString("error")),
                    channel.name(),
                    channel.name()));
        }
        return backlogs;
    }

    private static @Nullable Instant oldest(ResultSet row) throws SQLException {
        return row.getObject("oldest") == null ? null : Transaction.instant(row, "oldest");
    }
}
