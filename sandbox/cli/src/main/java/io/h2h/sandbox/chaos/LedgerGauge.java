package io.h2h.sandbox.chaos;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Counts the postings in a growing ledger, reading each byte once. */
final class LedgerGauge {
    private final Path ledger;
    private final byte[] block = new byte[1 << 16];
    private long bytesRead;
    private long postings;

    LedgerGauge(Path ledger) {
        this.ledger = ledger;
    }

    long postings() throws IOException {
        try (InputStream in = Files.newInputStream(ledger)) {
            in.skipNBytes(Math.min(bytesRead, Files.size(ledger)));
            for (int size = in.read(block); size > 0; size = in.read(block)) {
                bytesRead += size;
                for (int i = 0; i < size; i++) {
                    postings += block[i] == '\n' ? 1 : 0;
                }
            }
        }
        return postings;
    }
}
