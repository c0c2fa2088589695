package io.h2h.sandbox.simulator;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Finds a payment's line in the ledger. It costs sixteen bytes a posting, and nothing until somebody asks. */
final class LedgerIndex {
    private final Path file;
    private int[] hashes = new int[1024];
    /** Of the batch that the line ends, if any. */
    private int[] batchHashes = new int[hashes.length];
    /** Line {@code n} runs from {@code starts[n]} to {@code starts[n + 1]}. */
    private long[] starts = new long[hashes.length + 1];

    private int lines;

    LedgerIndex(Path file) {
        this.file = file;
    }

    synchronized Optional<Ledger.Posting> find(String paymentId) throws IOException {
        try (RandomAccessFile ledger = new RandomAccessFile(file.toFile(), "r")) {
            catchUp(ledger);
            int hash = paymentId.hashCode();
            for (int n = 0; n < lines; n++) {
                if (hashes[n] == hash || batchHashes[n] == hash) {
                    byte[] line = new byte[(int) (starts[n + 1] - starts[n])];
                    ledger.seek(starts[n]);
                    ledger.readFully(line);
                    Optional<Ledger.Posting> found = Ledger.parse(line).stream()
                            .filter(posting -> posting.paymentId().equals(paymentId))
                            .findFirst();
                    if (found.isPresent()) {
                        return found;
                    }
                }
            }
            return Optional.empty();
        }
    }

    /** A line that is being written is left for the next time. */
    private void catchUp(RandomAccessFile ledger) throws IOException {
        ledger.seek(starts[lines]);
        byte[] block = new byte[1 << 16];
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int size = ledger.read(block); size > 0; size = ledger.read(block)) {
            int from = 0;
            for (int i = 0; i < size; i++) {
                if (block[i] == '\n') {
                    line.write(block, from, i + 1 - from);
                    add(line.toByteArray());
                    line.reset();
                    from = i + 1;
                }
            }
            line.write(block, from, size - from);
        }
    }

    private void add(byte[] line) throws IOException {
        if (lines == hashes.length) {
            hashes = Arrays.copyOf(hashes, 2 * lines);
            batchHashes = Arrays.copyOf(batchHashes, 2 * lines);
            starts = Arrays.copyOf(starts, 2 * lines + 1);
        }
        List<Ledger.Posting> postings = Ledger.parse(line);
        hashes[lines] = postings.get(0).paymentId().hashCode();
        batchHashes[lines] = postings.get(postings.size() - 1).paymentId().hashCode();
        starts[lines + 1] = starts[lines] + line.length;
        lines++;
    }
}
