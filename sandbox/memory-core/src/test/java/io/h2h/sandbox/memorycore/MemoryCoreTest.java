package io.h2h.sandbox.memorycore;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingOutcome;
import io.h2h.api.step.PaymentEntry;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryCoreTest {
    private static final Party PARTY = new Party("", "1", "", "");
    private static final Payment PAYMENT = new Payment(
            1, "", "", "", PARTY, PARTY, new BigDecimal("0.10"), "EUR", LocalDate.of(2027, 1, 4), "", Map.of());

    private final MemoryCore core = new MemoryCore();

    @Test
    void countsAndSumsConcurrentPostingsUnderUniqueReferences() {
        long references = IntStream.range(0, 20_000)
                .parallel()
                .mapToObj(i -> post("F-" + i % 2, i / 2))
                .distinct()
                .count();

        assertThat(references).isEqualTo(20_000);
        assertThat(core.totalsAsJson()).isEqualTo("{\"postings\":20000,\"repeats\":0,\"sum\":\"2000.00\"}");
    }

    @Test
    void noticesAPaymentPostedTwice() {
        post("7", 0);
        post("8", 0);
        post("7", 0);

        assertThat(core.totalsAsJson()).isEqualTo("{\"postings\":3,\"repeats\":1,\"sum\":\"0.30\"}");
    }

    private PostingOutcome post(String fileId, int position) {
        return core.postPayment(new Posting(PaymentEntry.id(fileId, position), "1", "2", PAYMENT));
    }
}
