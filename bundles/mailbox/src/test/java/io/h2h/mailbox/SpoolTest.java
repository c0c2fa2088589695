package io.h2h.mailbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpoolTest {
    private final Allowance allowance = new Allowance(Limits.of(Settings.NONE));

    @TempDir
    Path directory;

    @Test
    void piecesInAnyOrderMakeTheFileOnlyOnceAllAreThere() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 100; round++) {
            byte[] bytes = Rig.bytes(1 + random.nextInt(5000));
            int step = 10 + random.nextInt(500);
            List<Integer> offsets = new ArrayList<>(IntStream.iterate(0, at -> at < bytes.length, at -> at + step)
                    .boxed()
                    .toList());
            Collections.shuffle(offsets, random);
            try (Spool spool = new Spool(directory, allowance)) {
                spool.resize(bytes.length);
                for (int offset : offsets) {
                    assertThatThrownBy(spool::read).isInstanceOf(Refusal.class);
                    spool.write(offset, ByteBuffer.wrap(bytes, offset, Math.min(step, bytes.length - offset)));
                }
                assertThat(spool.read().readAllBytes()).isEqualTo(bytes);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, Long.MIN_VALUE, Long.MAX_VALUE, 2L << 30})
    void anOffsetBeyondTheLimitSpoilsTheUpload(long offset) throws IOException {
        try (Spool spool = new Spool(directory, allowance)) {
            assertThatThrownBy(() -> spool.write(offset, ByteBuffer.allocate(2)))
                    .hasMessageContaining("at most");
            assertThatThrownBy(spool::read).hasMessage(Spool.SPOILED);
        }
    }

    @Test
    void theNumberOfSeparatePiecesIsLimited() throws IOException {
        try (Spool spool = new Spool(directory, allowance)) {
            for (int piece = 0; piece < 1024; piece++) {
                spool.write(2L * piece, ByteBuffer.allocate(1));
            }
            assertThatThrownBy(() -> spool.write(5000, ByteBuffer.allocate(1))).hasMessageContaining("separate pieces");
        }
    }
}
