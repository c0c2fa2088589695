package io.h2h.finacle;

import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.banking.AccountInfo;
import io.h2h.api.banking.BatchOutcome;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.InquiryOutcome;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingBatch;
import io.h2h.api.banking.PostingOutcome;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The provider. Partners are told only what our own catalogue says; the core's words are for operators. */
final class Finacle implements CoreBankingIntegration, AutoCloseable {
    static final String NAME = "finacle";
    static final int MAX_CREDITS = 1000;
    private static final Logger LOG = LoggerFactory.getLogger(Finacle.class);

    private final FinacleConfig config;
    private final Clock clock;
    private final XmlParser parser;
    private final Transport transport;

    Finacle(FinacleConfig config, Clock clock) {
        this.config = config;
        this.clock = clock;
        this.parser = new XmlParser(config.endpoint().maxConnections());
        this.transport = new Transport(config.endpoint());
    }

    @Override
    public PostingOutcome postPayment(Posting posting) {
        try {
            return post(
                    posting.paymentId(),
                    config.requests().transfer(posting, clock.instant()),
                    refusal -> Problem.at(posting.payment(), refusal, inLowerCase(refusal)));
        } catch (NothingSent e) {
            return notSent(e);
        } catch (RequestWriter.Unwritable e) {
            return new PostingOutcome.Rejected(Problem.at(posting.payment(), e.code(), e.sentence()));
        }
    }

    @Override
    public int maxBatchCredits() {
        return config.requests().hasRoomForBatchIds() ? MAX_CREDITS : 1;
    }

    @Override
    public BatchOutcome postBatch(PostingBatch batch) {
        try {
            PostingOutcome outcome = post(
                    batch.id(),
                    config.requests().transfer(batch, clock.instant()),
                    refusal -> new Problem(refusal, "The debit for its batch was refused: " + inLowerCase(refusal)));
            return outcome instanceof PostingOutcome.Rejected rejected
                            && !isDebitsFault(batch, rejected.reason().code())
                    ? new BatchOutcome.Split(rejected.reason().code().meaning() + ".")
                    : new BatchOutcome.Whole(outcome);
        } catch (NothingSent e) {
            return new BatchOutcome.Whole(notSent(e));
        } catch (RequestWriter.Unwritable e) {
            return new BatchOutcome.Split(e.code().meaning() + ".");
        }
    }

    @Override
    public AccountInfo accountInquiry(String accountId) {
        Request request;
        try {
            request = config.requests().balance(accountId, clock.instant());
        } catch (RequestWriter.Unwritable e) {
            throw new GatewayException(e.code(), e.code().meaning() + ".", e);
        }
        String cause;
        GatewayException answer = null;
        try {
            Reply reply = call(request);
            AccountInfo account = reply.availableBalance(accountId);
            if (account != null) {
                return account;
            }
            ErrorCode refusal = reply.rejection();
            if (refusal != null) {
                throw new GatewayException(refusal, refusal.meaning() + ".");
            }
            cause = reply.describe();
            if (reply.isHostsAnswer()) {
                answer = new GatewayException(ErrorCode.FIN_005, "Core banking refused the inquiry.");
            }
        } catch (NothingSent | IOException e) {
            cause = String.valueOf(e.getMessage());
        }
        LOG.warn("No balance for account {}: {}", Accounts.mask(accountId), forOperators(request, cause));
        // An unmapped code may be a failed login, which must not let the circuit's probe risk a payment.
        throw new GatewayException(ErrorCode.FIN_007, "Core banking gave no balance.", answer);
    }

    @Override
    public InquiryOutcome postingInquiry(Posting posting) {
        if (!config.requests().hasInquiryScript()) {
            return new InquiryOutcome.Unsupported();
        }
        Request request = config.requests().postingInquiry(posting, clock.instant());
        try {
            InquiryOutcome outcome = call(request).inquiryOutcome(posting);
            return outcome instanceof InquiryOutcome.Unknown unknown
                    ? new InquiryOutcome.Unknown(forOperators(request, unknown.cause()))
                    : outcome;
        } catch (NothingSent | IOException e) {
            return new InquiryOutcome.Unknown(forOperators(request, String.valueOf(e.getMessage())));
        }
    }

    /** A script that searches debits alone would miss every credit, so the batch's debit must be absent too. */
    @Override
    public InquiryOutcome batchInquiry(Posting credit, String batchId) {
        InquiryOutcome own = postingInquiry(credit);
        if (!(own instanceof InquiryOutcome.NotFound)) {
            return own;
        }
        InquiryOutcome debit = postingInquiry(
                new Posting(batchId, credit.debitAccountId(), credit.creditAccountId(), credit.payment()));
        return debit instanceof InquiryOutcome.NotFound
                ? own
                : new InquiryOutcome.Unknown("the script finds no credit, but does not rule out batch " + batchId
                        + (debit instanceof InquiryOutcome.Unknown unknown ? ": " + unknown.cause() : ""));
    }

    @Override
    public Duration longestProcessingTime() {
        Duration configured = config.longestProcessingTime();
        return configured != null ? configured : CoreBankingIntegration.super.longestProcessingTime();
    }

    @Override
    public int maxConcurrency() {
        return config.endpoint().maxConnections();
    }

    /** Lets the calls that have begun finish. */
    @Override
    public void close() {
        transport.close();
    }

    /** An error does not name its account, so the debit account is asked about, once for a batch and all its parts. */
    private boolean isDebitsFault(PostingBatch batch, ErrorCode refusal) {
        if (refusal == ErrorCode.FIN_001) {
            return true;
        }
        try {
            return refusal != ErrorCode.FIN_005
                    && !batch.splitOff()
                    && call(config.requests().balance(batch.debitAccountId(), clock.instant()))
                                    .rejection()
                            == refusal;
        } catch (RequestWriter.Unwritable | NothingSent | IOException e) {
            return false;
        }
    }

    private PostingOutcome post(String id, Request request, Function<ErrorCode, Problem> reason) throws NothingSent {
        Reply reply;
        try {
            reply = call(request);
        } catch (IOException e) {
            return inDoubt(request, String.valueOf(e.getMessage()));
        }
        String reference = reply.postingReference();
        if (reference != null) {
            return new PostingOutcome.Posted(reference);
        }
        ErrorCode refusal = reply.rejection();
        if (refusal == null) {
            return inDoubt(request, reply.describe());
        }
        LOG.info("Posting {} is rejected: {}", id, forOperators(request, reply.describe()));
        return new PostingOutcome.Rejected(reason.apply(refusal));
    }

    private static String inLowerCase(ErrorCode refusal) {
        return refusal.meaning().toLowerCase(Locale.ROOT) + ".";
    }

    private PostingOutcome notSent(NothingSent e) {
        return new PostingOutcome.NotSent(
                "Nothing was sent to " + config.endpoint().address() + ": " + e.getMessage());
    }

    private Reply call(Request request) throws NothingSent, IOException {
        return transport.call(request, body -> Reply.read(body, request, parser, config.errors()));
    }

    private PostingOutcome inDoubt(Request request, String cause) {
        return new PostingOutcome.InDoubt(request + ": " + forOperators(request, cause));
    }

    /** One line of bounded length, with no secret or account number. */
    private String forOperators(Request request, String text) {
        return new Problem(
                        ErrorCode.FIN_006,
                        request.withoutAccounts(config.requests().withoutSecrets(text)))
                .detail();
    }
}
