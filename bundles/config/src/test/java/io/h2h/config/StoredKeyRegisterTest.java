package io.h2h.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.host.config.Bank;
import io.h2h.host.config.KeyRegister;
import io.h2h.host.testing.NamedNode;
import io.h2h.sandbox.postgres.LocalPostgres;
import io.h2h.store.Database;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

class StoredKeyRegisterTest {
    private static LocalPostgres postgres;
    private static LiveConfiguration live;
    private static StoredKeyRegister register;

    @BeforeAll
    static void startNode() throws IOException {
        postgres = LocalPostgres.throwaway();
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(postgres.jdbcUrl());
        Database database = Database.open(source);
        live = new LiveConfiguration(database, "production");
        YamlEditor editor = Samples.editor(database, live, Samples.NO_PLUGINS, false);
        register = new StoredKeyRegister(database, editor, live, new NamedNode("node"));
        editor.apply(Samples.BANK, "ada", false);
    }

    @AfterAll
    static void stopNode() throws IOException {
        live.close();
        postgres.close();
    }

    @Test
    void onlyABankKeyThatWasTakenOutIsRetired() {
        Bank.SecretKey old = new Bank.SecretKey("file:/keys/bank.asc", null);
        Bank.SecretKey successor = new Bank.SecretKey("file:/keys/next.asc", "env:PASS");

        register.changeBankKeys(keys -> List.of(old, successor), "ada", false);
        assertThat(register.retiredOfBank()).isEmpty();
        register.changeBankKeys(keys -> List.of(successor), "ada", false);
        assertThat(register.retiredOfBank()).map(KeyRegister.Retired::key).containsExactly(old);
        register.changeBankKeys(keys -> List.of(old), "ada", false);
        assertThat(register.retiredOfBank()).map(KeyRegister.Retired::key).containsExactly(successor);
    }

    @Test
    void ofSeveralNodesOneAnnouncesAnExpiry() {
        assertThat(IntStream.range(0, 8)
                        .parallel()
                        .filter(node -> register.announce("KEY 30", "It expires."))
                        .count())
                .isOne();
        assertThat(register.announce("KEY 14", "It expires soon.")).isTrue();
    }
}
