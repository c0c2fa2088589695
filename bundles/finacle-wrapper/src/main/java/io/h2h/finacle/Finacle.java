package io.h2h.finacle;

import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.banking.AccountInfo;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.banking.InquiryOutcome;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingOutcome;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The provider. Partners are told only what our own catalogue says; the core's words are for operators. */
final class Finacle implements CoreBankingIntegration, AutoCloseable {
    static final String NAME = "finacle";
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
            return post(posting, config.requests().transfer(posting, clock.instant()));
        } catch (NothingSent e) {
            return new PostingOutcome.NotSent(
                    "Nothing was sent to " + config.endpoint().address() + ": " + e.getMessage());
        } catch (RequestWriter.Unwritable e) {
            return new PostingOutcome.Rejected(Problem.at(posting.payment(), e.code(), e.sentence()));
        }
    }

    @Override
    public AccountInfo accountInquiry(String accountId) {
        String cause;
        try {
            Reply reply = call(config.requests().balance(accountId, clock.instant()));
            AccountInfo account = reply.availableBalance(accountId);
            if (account != null) {
                return account;
            }
            ErrorCode refusal = reply.rejection();
            if (refusal != null) {
                throw new GatewayException(refusal, refusal.meaning() + ".");
            }
            cause = reply.describe();
        } catch (RequestWriter.Unwritable e) {
            throw new GatewayException(e.code(), e.code().meaning() + ".", e);
        } catch (NothingSent | IOException e) {
            cause = String.valueOf(e.getMessage());
        }
        LOG.warn("No balance for account {}: {}", Accounts.mask(accountId), forOperators(cause));
        throw new GatewayException(ErrorCode.FIN_007, "Core banking gave no balance.");
    }

    @Override
    public InquiryOutcome postingInquiry(Posting posting) {
        if (!config.requests().hasInquiryScript()) {
            return new InquiryOutcome.Unsupported();
        }
        try {
            InquiryOutcome outcome = call(config.requests().postingInquiry(posting, clock.instant()))
                    .inquiryOutcome(posting);
            return outcome instanceof InquiryOutcome.Unknown unknown
                    ? new InquiryOutcome.Unknown(forOperators(unknown.cause()))
                    : outcome;
        } catch (NothingSent | IOException e) {
            return new InquiryOutcome.Unknown(forOperators(String.valueOf(e.getMessage())));
        }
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

    private PostingOutcome post(Posting posting, Request request) throws NothingSent {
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
        LOG.info("Payment {} is rejected: {}", posting.paymentId(), forOperators(reply.describe()));
        return new PostingOutcome.Rejected(
                Problem.at(posting.payment(), refusal, refusal.meaning().toLowerCase(Locale.ROOT) + "."));
    }

    private Reply call(Request request) throws NothingSent, IOException {
        return transport.call(request, body -> Reply.read(body, request, parser, config.errors()));
    }

    private PostingOutcome inDoubt(Request request, String cause) {
        return new PostingOutcome.InDoubt(request + ": " + forOperators(cause));
    }

    /** One line of bounded length, with no secret or account number. */
    private String forOperators(String text) {
        return new Problem(ErrorCode.FIN_006, Accounts.maskAll(config.requests().withoutSecrets(text))).detail();
    }
}
