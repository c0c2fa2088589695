package io.h2h.flows.state;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;

/**
 * The messages that one aggregator has gathered under one key.
 *
 * @param chars in the messages that its members keep
 * @param message the aggregate so far; empty before the first
 * @param closedBy empty while it is open
 */
public record Group(
        long id, Aggregator aggregator, int size, long chars, String message, String closedBy, int attempts) {
    /** One {@code aggregate} step, as one partner uses it. */
    public record Aggregator(String partnerId, String flow, int version, String node) {}

    /** With one more member, which keeps so many characters. */
    public Group grown(int memberChars, String aggregate) {
        return new Group(id, aggregator, size + 1, chars + memberChars, aggregate, closedBy, attempts);
    }

    /** An empty cause leaves it open. */
    public Group closed(String cause) {
        return new Group(id, aggregator, size, chars, message, cause, attempts);
    }

    static Group read(ResultSet row) throws SQLException {
        return new Group(
                row.getLong("id"),
                new Aggregator(
                        row.getString("partner_id"),
                        row.getString("flow"),
                        row.getInt("version"),
                        row.getString("node")),
                row.getInt("size"),
                row.getLong("chars"),
                row.getString("message"),
                Objects.toString(row.getString("closed_by"), ""),
                row.getInt("attempts"));
    }
}
