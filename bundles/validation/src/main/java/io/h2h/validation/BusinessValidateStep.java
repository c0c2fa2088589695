package io.h2h.validation;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.h2h.api.Extension;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.api.step.StepContext;
import io.h2h.host.config.RequiredSteps;
import io.h2h.host.config.ValidationRule;
import io.h2h.host.step.FileScope;
import io.h2h.host.step.PaymentGate;
import java.time.LocalDate;
import java.util.List;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Rejects or holds each payment that breaks a rule; the first fault that is found is the one reported. */
@Component(
        service = {Processor.class, SettingsCheck.class},
        property = Extension.STEP_CODE + "=" + RequiredSteps.VALIDATE)
public final class BusinessValidateStep implements Processor, SettingsCheck {
    private static final int MAX_CACHED_RULES = 10_000;

    private final LoadingCache<ValidationRule, PartnerRule> compiledRules =
            CacheBuilder.newBuilder().maximumSize(MAX_CACHED_RULES).build(CacheLoader.from(PartnerRule::new));

    @Override
    public void check(Settings settings) {
        settings.allowOnly(ValueDates.MAX_DAYS_PAST, ValueDates.MAX_DAYS_AHEAD);
        ValueDates.around(LocalDate.EPOCH, settings);
    }

    @Override
    public void process(Exchange exchange) {
        StepContext context = StepContext.of(exchange);
        FileScope scope = FileScope.of(exchange);
        AccountForms accounts = new AccountForms(scope);
        ValueDates dates = ValueDates.around(context.receivedOn(), context.settings());
        PaymentGate gate = new PaymentGate(scope);
        List<PartnerRule> rules = scope.profile().rules().stream()
                .map(compiledRules::getUnchecked)
                .toList();
        for (PaymentEntry entry : PaymentGroup.of(exchange).open()) {
            Problem problem = firstProblem(entry.payment(), accounts, dates);
            if (problem != null) {
                entry.reject(problem);
            } else if (gate.admit(entry) != null) {
                for (PartnerRule rule : rules) {
                    rule.applyTo(entry);
                }
            }
        }
    }

    private static @Nullable Problem firstProblem(Payment payment, AccountForms accounts, ValueDates dates) {
        Problem problem = Fields.check(payment);
        if (problem == null) {
            problem = accounts.check(payment);
        }
        return problem == null ? dates.check(payment) : problem;
    }
}
