package io.h2h.store;

import io.h2h.sandbox.postgres.LocalPostgres;
import io.h2h.store.file.Arrival;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.StoredContent;
import io.h2h.store.work.Claim;
import io.h2h.store.work.WorkKind;
import io.h2h.store.work.WorkQueue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Empty tables for each test, in one throwaway cluster that lives as long as the test run. */
public final class TestDatabase implements BeforeEachCallback {
    private static final String EMPTY_ALL_TABLES = """
            DO $$ DECLARE name text; BEGIN
              SET LOCAL session_replication_role = replica;
              FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = current_schema() AND tablename NOT LIKE 'migration%'
              LOOP EXECUTE format('DELETE FROM %I', name); END LOOP;
            END $$""";

    private Database database;

    @SuppressWarnings("deprecation") // The driver's own pool is enough here, and saves a login for each transaction.
    private static final class Cluster implements AutoCloseable {
        private final org.postgresql.ds.PGPoolingDataSource pool = new org.postgresql.ds.PGPoolingDataSource();
        private final LocalPostgres postgres;

        Cluster() {
            try {
                postgres = LocalPostgres.throwaway();
                pool.setDataSourceName("test");
                pool.setUrl(postgres.jdbcUrl());
                pool.setPrepareThreshold(-1);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        Database open() {
            return Database.open(pool);
        }

        @Override
        public void close() throws IOException {
            try (postgres) {
                pool.close();
            }
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        ExtensionContext.Store run = context.getRoot().getStore(ExtensionContext.Namespace.create(TestDatabase.class));
        Cluster cluster = run.getOrComputeIfAbsent(Cluster.class, type -> new Cluster(), Cluster.class);
        database = run.getOrComputeIfAbsent(Database.class, type -> cluster.open(), Database.class);
        update(EMPTY_ALL_TABLES);
        update("INSERT INTO trusted_database_identity SELECT * FROM current_database_identity");
    }

    public Database database() {
        return database;
    }

    public void update(String sql, Object... parameters) {
        database.run(tx -> tx.update(sql, parameters));
    }

    /** The rows of a table, which may be followed by a {@code WHERE}. */
    public long count(String rows) {
        return database.call(tx -> tx.first("SELECT count(*) FROM " + rows, row -> row.getLong(1)))
                .orElseThrow();
    }

    /** An empty file whose payments are due to be worked on. */
    public long receiveFile() {
        Arrival arrival =
                new Arrival("ACME", "upload", "PAYMENT", UUID.randomUUID().toString(), "pay.csv", "c", Instant.now());
        return database.call(tx -> {
            long id = FileTable.insert(tx, arrival, new StoredContent(0, 0), null);
            WorkQueue.add(tx, id, WorkKind.POSTING);
            return id;
        });
    }

    public Optional<Claim> claimPayments() {
        return database.call(tx -> claimPayments(tx));
    }

    public static Optional<Claim> claimPayments(Transaction tx) {
        return WorkQueue.claim(tx, WorkKind.POSTING, "node", List.of(), List.of());
    }

    public void expireLeases() {
        update("UPDATE work SET leased_until = now() - interval '1 s' WHERE token IS NOT NULL");
    }
}
