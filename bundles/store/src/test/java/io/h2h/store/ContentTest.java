package io.h2h.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.sandbox.postgres.LocalPostgres;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

class ContentTest {
    @Test
    void contentOfSeveralChunksComesBackWholeAndFromAnyOffset() throws IOException {
        try (LocalPostgres postgres = LocalPostgres.throwaway()) {
            PGSimpleDataSource source = new PGSimpleDataSource();
            source.setUrl(postgres.jdbcUrl());
            Database database = Database.open(source);
            byte[] bytes = new byte[700_000];
            new Random(1).nextBytes(bytes);
            long id = database.call(tx -> {
                try (ContentWriter writer = new ContentWriter(tx)) {
                    writer.write(bytes);
                    return writer.id();
                }
            });
            ContentReader reader = new ContentReader(database, id, bytes.length);
            assertThat(reader.readAllBytes()).isEqualTo(bytes);
            reader.seek(262_000);
            assertThat(reader.readNBytes(1000)).isEqualTo(Arrays.copyOfRange(bytes, 262_000, 263_000));
        }
    }
}
