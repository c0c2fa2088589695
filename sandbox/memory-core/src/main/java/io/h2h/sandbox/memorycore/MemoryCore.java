package io.h2h.sandbox.memorycore;

import io.h2h.api.ErrorCode;
import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import io.h2h.api.banking.AccountInfo;
import io.h2h.api.banking.BatchOutcome;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingBatch;
import io.h2h.api.banking.PostingOutcome;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** Confirms every posting at once, and keeps one bit for each payment so that a repeat shows. */
@Component(
        service = {CoreBankingIntegration.class, MemoryCore.class},
        // A delayed component would be dropped, with its counts, whenever nothing holds it.
        immediate = true,
        property = Extension.NAME + "=memory")
public final class MemoryCore implements CoreBankingIntegration {
    private final Map<String, BitSet> positionsByFile = new HashMap<>();
    private long postings;
    private long repeats;
    private BigDecimal sum = BigDecimal.ZERO;

    @Override
    public PostingOutcome postPayment(Posting posting) {
        // An id is FILE-POSITION.
        String id = posting.paymentId();
        int dash = id.lastIndexOf('-');
        int position = Integer.parseUnsignedInt(id, dash + 1, id.length(), 10);
        long number = count(id.substring(0, dash), position, posting.payment().amount());
        return new PostingOutcome.Posted("M" + number);
    }

    @Override
    public int maxBatchCredits() {
        return Integer.MAX_VALUE;
    }

    /** Under the reference of the first credit. */
    @Override
    public BatchOutcome postBatch(PostingBatch batch) {
        return new BatchOutcome.Whole(
                batch.credits().stream().map(this::postPayment).toList().get(0));
    }

    @Override
    public AccountInfo accountInquiry(String accountId) {
        throw new GatewayException(ErrorCode.FIN_007, "The in-memory core keeps no balances.");
    }

    @Override
    public int maxConcurrency() {
        return 64;
    }

    /** A repeat is in the postings and the sum too, as it would be in a real core. */
    synchronized String totalsAsJson() {
        return "{\"postings\":" + postings + ",\"repeats\":" + repeats + ",\"sum\":\"" + sum.toPlainString() + "\"}";
    }

    private synchronized long count(String fileId, int position, BigDecimal amount) {
        BitSet posted = positionsByFile.computeIfAbsent(fileId, unused -> new BitSet());
        if (posted.get(position)) {
            repeats++;
        }
        posted.set(position);
        sum = sum.add(amount);
        return ++postings;
    }
}
