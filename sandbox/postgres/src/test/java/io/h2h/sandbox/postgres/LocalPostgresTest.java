package io.h2h.sandbox.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalPostgresTest {
    @TempDir
    Path folder;

    @Test
    void keepsItsDataAcrossAKillBelowAPrivateFolderWithAnAwkwardName() throws Exception {
        Path above = Files.createDirectory(folder.resolve("it's a $long name ".repeat(8)));
        Files.setPosixFilePermissions(above, PosixFilePermissions.fromString("rwx------"));
        try (LocalPostgres cluster = LocalPostgres.at(above.resolve("postgres"), LocalPostgres.freePort())) {
            cluster.start();
            try (Connection connection = DriverManager.getConnection(cluster.jdbcUrl())) {
                connection.createStatement().execute("CREATE TABLE kept AS SELECT 'still here' AS note");
            }

            cluster.process().orElseThrow().destroyForcibly();
            await().until(() -> !cluster.isRunning());
            cluster.start();

            assertThat(firstValue(cluster, "SELECT note FROM kept")).isEqualTo("still here");
            assertThat(firstValue(cluster, "SHOW fsync")).isEqualTo("on");
        }
    }

    @Test
    void takesNoOtherProgramForTheServer() throws Exception {
        Files.createDirectory(folder.resolve("data"));
        Files.writeString(
                folder.resolve("data/postmaster.pid"), ProcessHandle.current().pid() + "\n");

        assertThat(LocalPostgres.at(folder, LocalPostgres.freePort()).isRunning())
                .isFalse();
    }

    private static String firstValue(LocalPostgres cluster, String query) throws Exception {
        try (Connection connection = DriverManager.getConnection(cluster.jdbcUrl());
                ResultSet rows = connection.createStatement().executeQuery(query)) {
            if (!rows.next()) {
                throw new SQLException("No row for " + query);
            }
            return rows.getString(1);
        }
    }
}
