package io.h2h.sandbox.bench;

import com.fasterxml.jackson.databind.MappingIterator;
import io.h2h.sandbox.Configuration;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.LedgerEntry;
import io.h2h.sandbox.SimulatedCore;
import io.h2h.sandbox.traffic.PaymentId;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** The simulator, over HTTP. With {@code maxCredits} of 1 there is no batch booking. */
record LedgerCore(SimulatedCore simulator, int maxCredits) implements BenchCore {
    @Override
    public void addTo(Configuration configuration) {
        if (maxCredits > 1) {
            configuration.bookInBatches(maxCredits);
        }
    }

    @Override
    public void check(ReportAudit audit) throws IOException {
        Map<String, BitSet> positionsByFile = new HashMap<>();
        long postings = 0;
        BigDecimal sum = BigDecimal.ZERO;
        try (MappingIterator<LedgerEntry> entries = Json.MAPPER
                .readerFor(LedgerEntry.class)
                .readValues(simulator.ledger().toFile())) {
            for (; entries.hasNextValue(); postings++) {
                LedgerEntry entry = entries.nextValue();
                PaymentId id = PaymentId.parse(entry.paymentId());
                positionsByFile
                        .computeIfAbsent(id.fileId(), unused -> new BitSet())
                        .set(id.position());
                sum = sum.add(entry.amount());
            }
        }
        long distinct =
                positionsByFile.values().stream().mapToLong(BitSet::cardinality).sum();
        audit.expectPostings(Json.MAPPER
                .createObjectNode()
                .put("postings", postings)
                .put("repeats", postings - distinct)
                .put("sum", sum.toPlainString()));
    }
}
