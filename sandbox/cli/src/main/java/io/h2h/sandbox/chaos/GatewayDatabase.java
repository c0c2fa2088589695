package io.h2h.sandbox.chaos;

import io.h2h.sandbox.postgres.LocalPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The sandbox's database, reached from outside the gateway. No verdict rests on it: it only tells when to stop waiting. */
public record GatewayDatabase(LocalPostgres postgres) {
    private static final String BACKLOG = """
            SELECT count(*) || ' x ' || kind || coalesce(' after ' || wait_code, '') FROM work GROUP BY kind, wait_code
            UNION ALL
            SELECT count(*) || ' x events' FROM event_outbox WHERE channel <> '' HAVING count(*) > 0
            UNION ALL
            SELECT sum(open) || ' x open payments'
            FROM (SELECT length(translate(encode(states, 'escape'), 'PCX', '')) AS open FROM group_state) groups HAVING sum(open) > 0
            ORDER BY 1""";

    /** The store keeps a letter for each payment: D is in doubt, and R is ready to be sent. */
    private static final String FORGET_DOUBTS = """
            CREATE FUNCTION forget_doubts() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
                NEW.states := decode(replace(encode(NEW.states, 'escape'), 'D', 'R'), 'escape');
                UPDATE work SET again = true WHERE file_id = NEW.file_id;
                RETURN NEW;
            END $$;
            CREATE TRIGGER forget_doubts BEFORE UPDATE ON group_state
            FOR EACH ROW WHEN (position('D'::bytea IN NEW.states) > 0) EXECUTE FUNCTION forget_doubts()""";

    /** From now on, a payment that may have been posted is sent again, as a gateway with no guard would. */
    public void removeGuard() throws IOException {
        execute(FORGET_DOUBTS);
    }

    /** What the gateway has yet to do, in words; empty when it is quiet. */
    List<String> backlog() throws IOException {
        return execute(BACKLOG);
    }

    /** The ids of the files that wait for an operator to try them again. */
    List<String> deadLetters() throws IOException {
        return execute("SELECT DISTINCT file_id FROM work WHERE wait_kind = 'DEAD_LETTER'").stream()
                .map(id ->
                        Long.toString(Long.parseLong(id), Character.MAX_RADIX).toUpperCase(Locale.ROOT))
                .toList();
    }

    private List<String> execute(String sql) throws IOException {
        List<String> firstColumn = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(postgres.jdbcUrl());
                Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                try (ResultSet rows = statement.getResultSet()) {
                    while (rows.next()) {
                        firstColumn.add(rows.getString(1));
                    }
                }
            }
        } catch (SQLException e) {
            throw new IOException("The sandbox's database failed: " + e.getMessage(), e);
        }
        return firstColumn;
    }
}
