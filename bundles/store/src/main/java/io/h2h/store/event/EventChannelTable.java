package io.h2h.store.event;

import io.h2h.api.Settings;
import io.h2h.store.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@code event_channel_def} table. */
public final class EventChannelTable {
    private EventChannelTable() {}

    /** By name. */
    public static List<EventChannel> read(Transaction tx) {
        return tx.list(
                """
                SELECT channel, type, array_agg(event_code ORDER BY event_code COLLATE "C") AS codes,
                    ARRAY(SELECT key FROM jsonb_each_text(settings) ORDER BY key) AS keys,
                    ARRAY(SELECT value FROM jsonb_each_text(settings) ORDER BY key) AS texts
                FROM event_channel_def GROUP BY channel, type, settings ORDER BY channel""",
                row -> new EventChannel(
                        row.getString("channel"),
                        row.getString("type"),
                        Transaction.texts(row, "codes"),
                        settings(row)));
    }

    public static void replace(Transaction tx, List<EventChannel> channels) {
        tx.update("DELETE FROM event_channel_def");
        for (EventChannel channel : channels) {
            List<String> keys = List.copyOf(channel.settings().values().keySet());
            tx.update(
                    "INSERT INTO event_channel_def SELECT unnest(?::text[]), ?, ?, jsonb_object(?::text[], ?::text[])",
                    channel.codes().toArray(String[]::new),
                    channel.name(),
                    channel.type(),
                    keys.toArray(String[]::new),
                    keys.stream().map(channel.settings()::text).toArray(String[]::new));
        }
    }

    private static Settings settings(ResultSet row) throws SQLException {
        List<String> keys = Transaction.texts(row, "keys");
        List<String> texts = Transaction.texts(row, "texts");
        Map<String, Object> values = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            values.put(keys.get(i), texts.get(i));
        }
        return new Settings(values);
    }
}
