package io.h2h.store;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Transactions on the gateway's PostgreSQL. A failure of the database is a {@code SYS_004}. */
public final class Database {
    private static final Logger LOG = LoggerFactory.getLogger(Database.class);
    private static final int PATIENT_ATTEMPTS = 120;

    private final DataSource source;

    private Database(DataSource source) {
        this.source = source;
    }

    /** Creates or updates the store's own tables first. */
    public static Database open(DataSource source) {
        Database database = new Database(source);
        database.bringUpToDate(
                "store",
                Database.class,
                List.of("V1__files_and_payments.sql", "V2__packed_keys_and_single_payments.sql"));
        return database;
    }

    /** Work inside a transaction. */
    @FunctionalInterface
    public interface Work<T, E extends Exception> {
        T in(Transaction tx) throws E;
    }

    /** Work inside a transaction, with no result. */
    @FunctionalInterface
    public interface Task<E extends Exception> {
        void in(Transaction tx) throws E;
    }

    /** Commits if the work returns, and rolls back if it throws. */
    public <T, E extends Exception> T call(Work<T, E> work) throws E {
        try (Transaction tx = begin()) {
            T result = work.in(tx);
            tx.commit();
            return result;
        }
    }

    public <E extends Exception> void run(Task<E> task) throws E {
        call(tx -> {
            task.in(tx);
            return true;
        });
    }

    /** For work whose statements need not stand or fall together: each commits by itself, which saves a round trip. */
    public <T, E extends Exception> T apart(Work<T, E> work) throws E {
        try (Transaction each = new Transaction(source, true)) {
            return work.in(each);
        }
    }

    /** A transaction that only reads, and sees the database as it was at its first statement. */
    public Transaction snapshot() {
        Transaction tx = begin();
        tx.later("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
        return tx;
    }

    /** A transaction that rolls back when it is closed without a commit. */
    public Transaction begin() {
        return new Transaction(source, false);
    }

    /**
     * Brings one bundle's tables up to date. Nodes may do so at the same time, and scripts that only a newer release
     * knows are no obstacle.
     *
     * @param owner a lower-case word, which names the table of applied scripts
     * @param scripts such as {@code V1__tables.sql}: resources beside {@code anchor}
     */
    public void migrate(String owner, Class<?> anchor, String... scripts) {
        patiently(() -> bringUpToDate(owner, anchor, List.of(scripts)));
    }

    /** For a component's activation, which nothing repeats: waits out a database that is restarting, for minutes. */
    public static void patiently(Runnable start) {
        for (int attempt = 1; ; attempt++) {
            try {
                start.run();
                return;
            } catch (RuntimeException e) {
                if (attempt == PATIENT_ATTEMPTS || !isUnreachable(e)) {
                    throw e;
                }
                LOG.warn("The database cannot be reached; trying again: {}", e.getMessage());
                Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
            }
        }
    }

    private void bringUpToDate(String owner, Class<?> anchor, List<String> scripts) {
        if (!apart(tx -> Migrations.areApplied(tx, owner, scripts))) {
            Migrations.apply(source, owner, anchor, scripts);
        }
    }

    private static boolean isUnreachable(RuntimeException failure) {
        return Throwables.getCausalChain(failure).stream()
                .anyMatch(cause -> cause instanceof SQLTransientConnectionException
                        || (cause instanceof SQLException sql
                                && String.valueOf(sql.getSQLState()).matches("08...|57P0.")));
    }
}
