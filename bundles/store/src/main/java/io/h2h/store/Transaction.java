package io.h2h.store;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** One connection, for one thread at a time. Parameters may be null, an {@link Instant}, an enum, or what JDBC takes. */
public final class Transaction implements AutoCloseable {
    /** An SQL expression that ends the transaction, and frees its locks, if its node freezes for five seconds. */
    public static final String IMPATIENT = " set_config('idle_in_transaction_session_timeout', '5s', true) ";

    /** An SQL expression that makes the commit outlive a crash, whatever the server's default. */
    public static final String DURABLE =
            " CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END ";

    private static final String UNIQUE_VIOLATION = "23505";

    private final Connection connection;

    /** Reads one row. */
    @FunctionalInterface
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    Transaction(DataSource source) {
        try {
            connection = source.getConnection();
            connection.setAutoCommit(false);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Returns the number of rows changed. */
    public int update(String sql, @Nullable Object... parameters) {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            return statement.executeUpdate();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public <T> List<T> list(String sql, Row<T> reader, @Nullable Object... parameters) {
        try (PreparedStatement statement = prepare(sql, parameters);
                ResultSet rows = statement.executeQuery()) {
            List<T> found = new ArrayList<>();
            while (rows.next()) {
                found.add(reader.read(rows));
            }
            return found;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public <T> Optional<T> first(String sql, Row<T> reader, @Nullable Object... parameters) {
        return list(sql, reader, parameters).stream().findFirst();
    }

    /** Waits for a lock on a name, and holds it until the transaction ends. */
    public void lock(String name) {
        list("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", row -> true, name);
    }

    /** Runs a {@code COPY ... FROM STDIN}. If a row breaks a unique key, none is copied and this returns false. */
    public boolean copyUnlessTaken(String sql, byte[] data, int length) {
        try {
            Savepoint before = connection.setSavepoint();
            try {
                CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
                copy.writeToCopy(data, 0, length);
                copy.endCopy();
                connection.releaseSavepoint(before);
                return true;
            } catch (SQLException e) {
                if (!UNIQUE_VIOLATION.equals(e.getSQLState())) {
                    throw e;
                }
                connection.rollback(before);
                connection.releaseSavepoint(before);
                return false;
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    public void commit() {
        try {
            connection.commit();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try (Connection closing = connection) {
            closing.rollback();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** A {@code timestamptz} column that is not null. */
    public static Instant instant(ResultSet row, String column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }

    /** A {@code text[]} column that is not null. */
    public static List<String> texts(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }

    /** The columns {@code PREFIX_code} and {@code PREFIX_detail}. */
    public static @Nullable Problem problem(ResultSet row, String prefix) throws SQLException {
        String code = row.getString(prefix + "_code");
        return code == null ? null : new Problem(ErrorCode.named(code), row.getString(prefix + "_detail"));
    }

    /** PostgreSQL's text cannot hold a NUL, and a partner's can. */
    public static String storable(String text) {
        return text.replace('\0', '\uFFFD');
    }

    private PreparedStatement prepare(String sql, @Nullable Object... parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < parameters.length; i++) {
            Object value = parameters[i];
            if (value instanceof Instant time) {
                value = time.atOffset(ZoneOffset.UTC);
            } else if (value instanceof Enum<?> constant) {
                value = constant.name();
            } else if (value instanceof String text) {
                value = storable(text);
            }
            statement.setObject(i + 1, value);
        }
        return statement;
    }

    private static GatewayException failure(SQLException e) {
        // Only the first line: the server's detail lines repeat the row's values.
        String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        return new GatewayException(ErrorCode.SYS_004, "The database said: " + cause, e);
    }
}
