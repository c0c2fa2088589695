package io.h2h.sandbox;

import com.fasterxml.jackson.databind.MappingIterator;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One posting in the simulator's ledger. The accounts are the core's own ids. */
public record LedgerEntry(
        String trnId,
        String paymentId,
        String debitAccount,
        String creditAccount,
        BigDecimal amount,
        String currency,
        String valueDate) {
    /** Oldest first. A last line that is still being written is left out. */
    public static List<LedgerEntry> readAll(Path ledger) throws IOException {
        List<LedgerEntry> entries = new ArrayList<>();
        if (!Files.exists(ledger)) {
            return entries;
        }
        byte[] bytes = Files.readAllBytes(ledger);
        int end = bytes.length;
        while (end > 0 && bytes[end - 1] != '\n') {
            end--;
        }
        try (MappingIterator<LedgerEntry> lines =
                Json.MAPPER.readerFor(LedgerEntry.class).readValues(bytes, 0, end)) {
            return lines.readAll(entries);
        }
    }
}
