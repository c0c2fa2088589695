package io.h2h.core;

import io.h2h.api.banking.AccountInfo;
import io.h2h.api.banking.BatchOutcome;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingBatch;
import io.h2h.api.banking.PostingOutcome;
import java.math.BigDecimal;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;

/** Core banking that keeps every request, and answers as a test tells it to. */
final class ScriptedCore implements CoreBankingIntegration {
    static final PostingOutcome POSTED = new PostingOutcome.Posted("T1");

    private final Queue<Posting> requests = new ConcurrentLinkedQueue<>();
    private final Queue<PostingBatch> batches = new ConcurrentLinkedQueue<>();
    private volatile Function<Posting, PostingOutcome> answer = posting -> POSTED;
    private volatile Function<PostingBatch, BatchOutcome> batchAnswer = batch -> new BatchOutcome.Whole(POSTED);
    private volatile Runnable onInquiry = () -> {};
    private volatile int maxConcurrency = 64;

    /** It fails by throwing. */
    void onInquiry(Runnable action) {
        onInquiry = action;
    }

    void limitTo(int postings) {
        maxConcurrency = postings;
    }

    void answer(Function<Posting, PostingOutcome> newAnswer) {
        answer = newAnswer;
    }

    void answerBatches(Function<PostingBatch, BatchOutcome> newAnswer) {
        batchAnswer = newAnswer;
    }

    List<PostingBatch> batches() {
        return List.copyOf(batches);
    }

    /** Those that came singly. */
    List<Posting> requests() {
        return List.copyOf(requests);
    }

    List<String> references() {
        return requests.stream().map(posting -> posting.payment().reference()).toList();
    }

    @Override
    public PostingOutcome postPayment(Posting posting) {
        requests.add(posting);
        return answer.apply(posting);
    }

    @Override
    public int maxBatchCredits() {
        return 1000;
    }

    @Override
    public BatchOutcome postBatch(PostingBatch batch) {
        batches.add(batch);
        return batchAnswer.apply(batch);
    }

    @Override
    public AccountInfo accountInquiry(String accountId) {
        onInquiry.run();
        return new AccountInfo(accountId, "EUR", BigDecimal.ZERO);
    }

    @Override
    public int maxConcurrency() {
        return maxConcurrency;
    }
}
