package io.h2h.store;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.store.work.ClaimLost;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.jdbc.PgConnection;

/** One connection, for one thread at a time. Parameters may be null, an {@link Instant}, an enum, or what JDBC takes. */
public final class Transaction implements AutoCloseable {
    /** An SQL expression that ends the transaction, and frees its locks, if its node freezes for five seconds. */
    public static final String IMPATIENT = " set_config('idle_in_transaction_session_timeout', '5s', true) ";

    /** An SQL expression that makes the commit outlive a crash, whatever the server's default. */
    public static final String DURABLE =
            " CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END ";

    private static final String LOCK = "SELECT FROM pg_advisory_xact_lock(hashtextextended(?, 0))";
    /** Raised by {@code require_claim}. */
    private static final String CLAIM_LOST = "H2001";

    private static final int MAX_WAITING = 12;

    private final Connection connection;
    private final boolean autoCommit;
    private final List<String> waiting = new ArrayList<>();
    private final List<@Nullable Object> waitingParameters = new ArrayList<>();

    /** Reads one row. */
    @FunctionalInterface
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private interface Result<T> {
        T of(PreparedStatement statement) throws SQLException;
    }

    Transaction(DataSource source, boolean autoCommit) {
        this.autoCommit = autoCommit;
        try {
            connection = source.getConnection();
        } catch (SQLException e) {
            throw failure(e);
        }
        try {
            connection.setAutoCommit(autoCommit);
            // Prepared at first use, so that packed payments come as binary from the second on. With a threshold of -1
            // the driver describes first, and then mixes up the results of statements that travel together.
            PgConnection driver = connection.unwrap(PgConnection.class);
            driver.setForceBinary(false);
            driver.setPrepareThreshold(1);
        } catch (SQLException e) {
            try (connection) {
                throw failure(e);
            } catch (SQLException closing) {
                throw failure(closing);
            }
        }
    }

    /** Returns the number of rows changed. */
    public int update(String sql, @Nullable Object... parameters) {
        return execute(sql, parameters, PreparedStatement::getUpdateCount);
    }

    /**
     * One statement whose result is not needed. It travels with the next one, or with the commit, and fails there. Its
     * parameters must not change until then.
     */
    public void later(String sql, @Nullable Object... parameters) {
        if (autoCommit || waiting.size() == MAX_WAITING) {
            update(sql, parameters);
        } else {
            waiting.add(sql);
            Collections.addAll(waitingParameters, parameters);
        }
    }

    /** See {@link #IMPATIENT}. */
    public void beImpatient() {
        later("SELECT WHERE" + IMPATIENT + "IS NULL");
    }

    /**
     * For queries over many files. A plan kept from when the tables were small reads all of them, and compiling one takes
     * longer than running it.
     */
    public Transaction planningAfresh() {
        later("SET LOCAL jit = off");
        later("SET LOCAL plan_cache_mode = force_custom_plan");
        return this;
    }

    /** See {@link #DURABLE}. */
    public void beDurable() {
        later("SELECT WHERE" + DURABLE + "IS NULL");
    }

    public <T> List<T> list(String sql, Row<T> reader, @Nullable Object... parameters) {
        return execute(sql, parameters, statement -> {
            ResultSet rows = statement.getResultSet();
            List<T> found = new ArrayList<>();
            while (rows.next()) {
                found.add(reader.read(rows));
            }
            return found;
        });
    }

    public <T> Optional<T> first(String sql, Row<T> reader, @Nullable Object... parameters) {
        return list(sql, reader, parameters).stream().findFirst();
    }

    /** Waits for a lock on a name, and holds it until the transaction ends. */
    public void lock(String name) {
        update(LOCK, name);
    }

    /** As {@link #lock}, but only just before the next statement. */
    public void lockForNext(String name) {
        later(LOCK, name);
    }

    public void commit() {
        if (!waiting.isEmpty()) {
            update("COMMIT");
        }
        try {
            connection.commit();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try (Connection closing = connection) {
            if (!autoCommit) {
                closing.rollback();
            }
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

    /** One field of each row, as a parameter for {@code unnest}. */
    public static <T> String[] column(List<T> rows, Function<T, String> field) {
        return rows.stream().map(field).map(Transaction::storable).toArray(String[]::new);
    }

    /** PostgreSQL's text cannot hold a NUL, and a partner's can. */
    public static String storable(String text) {
        return text.replace('\0', '\uFFFD');
    }

    private <T> T execute(String sql, @Nullable Object[] parameters, Result<T> result) {
        int before = waiting.size();
        waiting.add(sql);
        Collections.addAll(waitingParameters, parameters);
        String all = before == 0 ? sql : String.join(";", waiting);
        List<@Nullable Object> allParameters = new ArrayList<>(waitingParameters);
        // Before the rows are read, since their reader may run statements of its own.
        waiting.clear();
        waitingParameters.clear();
        try (PreparedStatement statement = connection.prepareStatement(all)) {
            bind(statement, allParameters);
            statement.execute();
            for (int i = 0; i < before; i++) {
                statement.getMoreResults();
            }
            return result.of(statement);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static void bind(PreparedStatement statement, List<@Nullable Object> parameters) throws SQLException {
        for (int i = 0; i < parameters.size(); i++) {
            Object value = parameters.get(i);
            if (value instanceof Instant time) {
                value = time.atOffset(ZoneOffset.UTC);
            } else if (value instanceof Enum<?> constant) {
                value = constant.name();
            } else if (value instanceof String text) {
                value = storable(text);
            }
            statement.setObject(i + 1, value);
        }
    }

    private static RuntimeException failure(SQLException e) {
        if (CLAIM_LOST.equals(e.getSQLState())) {
            return new ClaimLost();
        }
        // Only the first line: the server's detail lines repeat the row's values.
        String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
        return new GatewayException(ErrorCode.SYS_004, "The database said: " + cause, e);
    }
}
