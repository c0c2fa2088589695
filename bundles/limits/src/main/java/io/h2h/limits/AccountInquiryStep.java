package io.h2h.limits;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.Extension;
import io.h2h.api.GatewayException;
import io.h2h.api.Party;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.api.step.StepContext;
import io.h2h.host.step.FileScope;
import io.h2h.host.step.LongCall;
import io.h2h.host.step.PaymentGate;
import io.h2h.host.step.Routing;
import io.h2h.host.step.StepWaits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Component;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Rejects payments whose account at this bank is unknown, closed or blocked. With no answer, the group waits. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = Extension.STEP_CODE + "=ACCOUNT_INQUIRY")
public final class AccountInquiryStep implements Processor, SettingsCheck {
    private static final Logger LOG = LoggerFactory.getLogger(AccountInquiryStep.class);
    private static final Set<ErrorCode> UNUSABLE = EnumSet.of(ErrorCode.FIN_002, ErrorCode.FIN_003, ErrorCode.FIN_004);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(5);
    private static final Problem NO_ANSWER = new Problem(ErrorCode.FIN_007, "Its accounts cannot be checked for now.");

    /** By partner and provider. Without it, each later group of a file would wait for a time-out of its own. */
    private final Cache<List<String>, Boolean> down =
            CacheBuilder.newBuilder().expireAfterWrite(RETRY_AFTER).build();

    private record Options(String provider, boolean debit, boolean credit, int concurrency) {
        static Options of(Settings settings) {
            settings.allowOnly("provider", "accounts", "concurrency");
            String accounts = settings.choice("accounts", "both", "both", "debit", "credit");
            return new Options(
                    settings.text("provider", "finacle"), !accounts.equals("credit"), !accounts.equals("debit"), (int)
                            settings.number("concurrency", 4, 1, 64));
        }
    }

    private record Question(PaymentEntry entry, String side, Party party, String coreId) {}

    @Override
    public void check(Settings settings) {
        Options.of(settings);
    }

    @Override
    public void process(Exchange exchange) throws InterruptedException {
        StepContext context = StepContext.of(exchange);
        Options options = Options.of(context.settings());
        List<Question> questions = questions(exchange, options);
        if (questions.isEmpty() || context.dryRun()) {
            return;
        }
        Map<String, ErrorCode> unusable = ask(
                context,
                options,
                questions.stream().map(Question::coreId).distinct().toList());
        for (Question question : questions) {
            ErrorCode code = unusable.get(question.coreId());
            if (code != null) {
                question.entry()
                        .reject(Problem.at(
                                question.entry().payment(),
                                code,
                                question.side() + " account "
                                        + Problem.quote(question.party().account()) + " cannot be used. "
                                        + code.meaning() + "."));
            }
        }
    }

    private static List<Question> questions(Exchange exchange, Options options) {
        PaymentGate gate = new PaymentGate(FileScope.of(exchange));
        List<Question> questions = new ArrayList<>();
        for (PaymentEntry entry : PaymentGroup.of(exchange).open()) {
            Routing routing = gate.admit(entry);
            if (routing != null && options.debit()) {
                questions.add(new Question(entry, "debit", entry.payment().debtor(), routing.debitAccountId()));
            }
            if (routing != null && options.credit() && routing.ownBank()) {
                questions.add(new Question(entry, "credit", entry.payment().creditor(), routing.creditAccountId()));
            }
        }
        return questions;
    }

    private Map<String, ErrorCode> ask(StepContext context, Options options, List<String> accounts)
            throws InterruptedException {
        List<String> line = List.of(context.partnerId(), options.provider());
        if (down.getIfPresent(line) != null) {
            throw new StepWaits(RETRY_AFTER, NO_ANSWER);
        }
        CoreBankingIntegration core = context.extension(CoreBankingIntegration.class, options.provider());
        ExecutorService lanes = Executors.newFixedThreadPool(
                Math.max(1, Math.min(options.concurrency(), core.maxConcurrency())),
                task -> new Thread(task, "h2h-account-inquiry"));
        try {
            Map<String, Future<Optional<ErrorCode>>> answers = new LinkedHashMap<>();
            accounts.forEach(account -> answers.put(account, lanes.submit(() -> objection(core, account))));
            Map<String, ErrorCode> unusable = new HashMap<>();
            for (Map.Entry<String, Future<Optional<ErrorCode>>> answer : answers.entrySet()) {
                answer.getValue().get().ifPresent(code -> unusable.put(answer.getKey(), code));
                if (context instanceof LongCall call) {
                    call.signOfLife();
                    call.letGoIfAsked();
                }
            }
            return unusable;
        } catch (ExecutionException e) {
            LOG.warn(
                    "File {} waits for an account inquiry: {}",
                    context.fileId(),
                    Accounts.maskAll(String.valueOf(e.getCause())));
            down.put(line, true);
            throw new StepWaits(RETRY_AFTER, NO_ANSWER);
        } finally {
            lanes.shutdownNow();
        }
    }

    /** A refusal that is not about the account says nothing; the posting will get its own answer. */
    private static Optional<ErrorCode> objection(CoreBankingIntegration core, String account) {
        try {
            core.accountInquiry(account);
            return Optional.empty();
        } catch (GatewayException e) {
            boolean answered = e.getCause() instanceof GatewayException answer
                    && answer.problem().code() == ErrorCode.FIN_005;
            if (e.problem().code().retryable() && !answered) {
                throw e;
            }
            return Optional.of(e.problem().code()).filter(UNUSABLE::contains);
        }
    }
}
