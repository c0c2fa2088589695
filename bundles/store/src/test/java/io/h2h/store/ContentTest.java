package io.h2h.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ContentTest {
    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    @Test
    void contentOfSeveralChunksComesBackWholeAndFromAnyOffset() throws IOException {
        byte[] bytes = new byte[700_000];
        new Random(1).nextBytes(bytes);
        long id = store.database().call(tx -> {
            try (ContentWriter writer = new ContentWriter(tx)) {
                writer.write(bytes);
                return writer.id();
            }
        });
        ContentReader reader = new ContentReader(store.database(), id, bytes.length);
        assertThat(reader.readAllBytes()).isEqualTo(bytes);
        reader.seek(262_000);
        assertThat(reader.readNBytes(1000)).isEqualTo(Arrays.copyOfRange(bytes, 262_000, 263_000));
    }
}
