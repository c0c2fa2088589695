package io.h2h.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Random;

/** Damaged and endless input, which a format must read or refuse with a {@code FILE} code. */
public final class BadFiles {
    private static final int MAX_FILLER_BYTES = 1 << 20;
    private static final String SYNTAX = "<>&\",;.\n-+e0";

    /** Reads one random file, and checks what comes of it. */
    @FunctionalInterface
    public interface Round {
        void run(Random random) throws Exception;
    }

    private BadFiles() {}

    /** Returns how many rounds ended in the file's refusal, and fails if one throws anything else. */
    public static int fuzz(long seed, int rounds, Round round) throws Exception {
        Random random = new Random(seed);
        int refused = 0;
        for (int number = 1; number <= rounds; number++) {
            try {
                round.run(random);
            } catch (GatewayException e) {
                ErrorCode code = e.problem().code();
                if (!code.name().startsWith("FILE_") || code.retryable()) {
                    throw new AssertionError("Round " + number + " does not refuse the file, but ends in " + code, e);
                }
                refused++;
            }
        }
        return refused;
    }

    /** A copy in which up to three stretches are cut out, repeated elsewhere or changed. */
    public static byte[] damaged(byte[] file, Random random) {
        StringBuilder bytes = new StringBuilder(new String(file, ISO_8859_1));
        for (int changes = random.nextInt(1, 4); changes > 0 && !bytes.isEmpty(); changes--) {
            int from = random.nextInt(bytes.length());
            int to = Math.min(bytes.length(), from + random.nextInt(1, 40));
            switch (random.nextInt(4)) {
                case 0 -> bytes.delete(from, to);
                case 1 -> bytes.insert(random.nextInt(bytes.length()), bytes.substring(from, to));
                case 2 -> bytes.setCharAt(from, (char) random.nextInt(256));
                default -> bytes.setCharAt(from, SYNTAX.charAt(random.nextInt(SYNTAX.length())));
            }
        }
        return bytes.toString().getBytes(ISO_8859_1);
    }

    /** The start, and then the filler over and over. It fails a reader that has not given up after 1 MiB of that. */
    public static InputStream endless(String start, String filler) {
        byte[] piece = filler.getBytes(UTF_8);
        return new SequenceInputStream(new ByteArrayInputStream(start.getBytes(UTF_8)), new InputStream() {
            private int count;

            @Override
            public int read() {
                if (count > MAX_FILLER_BYTES) {
                    throw new AssertionError("Still reading after " + MAX_FILLER_BYTES + " bytes of filler");
                }
                return Byte.toUnsignedInt(piece[count++ % piece.length]);
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                for (int i = 0; i < length; i++) {
                    buffer[offset + i] = (byte) read();
                }
                return length;
            }
        });
    }
}
