package io.h2h.core.intake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Random;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadAheadTest {
    private static final Executor THREADS = task -> new Thread(task).start();

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 128 * 1024, 3_000_001})
    void itGivesTheSameBytes(int size) throws IOException {
        byte[] content = new byte[size];
        new Random(size).nextBytes(content);
        try (ReadAhead ahead = new ReadAhead(new ByteArrayInputStream(content), THREADS)) {
            assertThat(ahead.readAllBytes()).isEqualTo(content);
            assertThat(ahead.read()).isEqualTo(-1);
        }
    }

    @Test
    void aFailureComesAfterTheBytesBeforeItAndIsNeverTakenForTheEnd() throws IOException {
        IOException forged = new IOException("Bad signature");
        InputStream failing = new InputStream() {
            @Override
            public int read() throws IOException {
                throw forged;
            }
        };
        try (ReadAhead ahead =
                new ReadAhead(new SequenceInputStream(new ByteArrayInputStream(new byte[200_000]), failing), THREADS)) {
            assertThat(ahead.readNBytes(200_000)).hasSize(200_000);
            assertThatThrownBy(ahead::read).hasCause(forged);
            assertThatThrownBy(ahead::read).hasCause(forged);
        }
    }

    @Test
    void closingEndsTheReadingOfAnEndlessStreamWithoutPassingForItsEnd() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return 0;
            }
        };
        ReadAhead ahead = new ReadAhead(endless, THREADS);
        ahead.close();
        assertThatThrownBy(ahead::readAllBytes).isInstanceOf(IllegalStateException.class);
    }
}
