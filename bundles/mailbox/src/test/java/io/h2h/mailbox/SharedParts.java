package io.h2h.mailbox;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.h2h.sandbox.postgres.LocalPostgres;
import io.h2h.store.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.postgresql.ds.PGSimpleDataSource;

/** What is slow to make, and so is made once for all tests: the database and the keys. */
final class SharedParts implements AutoCloseable {
    final Database database;
    final OutboxDelivery outbox;

    private final LocalPostgres postgres = LocalPostgres.throwaway();
    private final Path keys = Files.createTempDirectory("mailbox-keys");

    SharedParts() throws IOException {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setUrl(postgres.jdbcUrl());
        database = Database.open(source);
        outbox = new OutboxDelivery(database);
    }

    /** A name is OWNER-TYPE-BITS, such as {@code acme-rsa-2048}. */
    Path key(String name) throws Exception {
        Path file = keys.resolve(name);
        if (!Files.exists(file)) {
            String[] parts = name.split("-");
            Program.run(keys, "", List.of("ssh-keygen", "-q", "-N", "", "-t", parts[1], "-b", parts[2], "-f", name))
                    .succeeded();
        }
        return file;
    }

    String publicKey(String name) throws Exception {
        return Files.readString(Path.of(key(name) + ".pub"));
    }

    @Override
    public void close() throws IOException {
        postgres.close();
        MoreFiles.deleteRecursively(keys, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
