package io.h2h.sandbox.bench;

import io.h2h.sandbox.Sandbox;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;

/** What follows a file after its final report: the search index, and the sealing of its audit records. */
record DeferredWork(Sandbox sandbox) {
    private static final Duration LIMIT = Duration.ofMinutes(5);
    private static final String PENDING = "SELECT FROM search_backlog UNION ALL SELECT FROM audit_unsealed LIMIT 1";

    /** Waits until none is left, and returns the seconds that it took. */
    double awaitSeconds() throws IOException {
        long start = System.nanoTime();
        try (Connection connection =
                        DriverManager.getConnection(sandbox.postgres().jdbcUrl());
                Statement query = connection.createStatement()) {
            sandbox.runningNode().await(LIMIT, "its deferred work does not end", () -> isDone(query));
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
        return Math.round((System.nanoTime() - start) / 1e7) / 1e2;
    }

    private static boolean isDone(Statement query) throws IOException {
        try (ResultSet pending = query.executeQuery(PENDING)) {
            return !pending.next();
        } catch (SQLException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
