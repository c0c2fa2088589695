package io.h2h.store.posting;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.Problem;
import io.h2h.sandbox.postgres.LocalPostgres;
import io.h2h.store.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

class DatabaseIdentityTest {
    @Test
    void aRestartIsTrustedButARecoveryOntoANewTimelineIsNot() throws IOException {
        try (LocalPostgres postgres = LocalPostgres.throwaway()) {
            PGSimpleDataSource source = new PGSimpleDataSource();
            source.setUrl(postgres.jdbcUrl());
            Database database = Database.open(source);
            postgres.stop();
            postgres.start();
            assertThat(doubt(database, false)).isEmpty();

            postgres.stop();
            recoverAsABackup(postgres, database);

            assertThat(doubt(database, false).orElseThrow().detail())
                    .contains("timeline 00000001", "timeline 00000002");
            assertThat(doubt(database, true)).isEmpty();
            database.run(DatabaseIdentity::trustCurrent);
            assertThat(doubt(database, false)).isEmpty();
        }
    }

    /** A stopped cluster's folder is a base backup. With no archive to replay, it is promoted at once. */
    private static void recoverAsABackup(LocalPostgres postgres, Database database) throws IOException {
        Path data = postgres.passwordFile().resolveSibling("data");
        Files.writeString(
                data.resolve("postgresql.auto.conf"), "restore_command = 'false'\n", StandardOpenOption.APPEND);
        Files.createFile(data.resolve("recovery.signal"));
        postgres.start();
        Awaitility.await()
                .atMost(Duration.ofSeconds(30))
                .until(() -> database.call(tx -> tx.first("SELECT NOT pg_is_in_recovery()", row -> row.getBoolean(1)))
                        .orElseThrow());
    }

    private static Optional<Problem> doubt(Database database, boolean synchronousStandby) {
        return database.call(tx -> DatabaseIdentity.doubt(tx, synchronousStandby));
    }
}
