package io.h2h.flows;

import io.h2h.api.ErrorCode;
import io.h2h.api.ExchangeProperties;
import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.step.StepContext;
import io.h2h.flows.plan.Plan;
import io.h2h.flows.plan.SimpleText;
import io.h2h.flows.plan.Snippet;
import io.h2h.host.config.Definition;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Phase;
import io.h2h.host.step.FileScope;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultExchange;
import org.jspecify.annotations.Nullable;

/** A flow as a step. It runs the version that the file's profile keeps. */
final class FlowStep implements Processor, SettingsCheck {
    /** The step's one setting: a Simple condition, without which a payment or a file goes past the flow. */
    static final String WHEN = "when";

    private final String name;
    private final Workshop workshop;

    FlowStep(String name, Workshop workshop) {
        this.name = name;
        this.workshop = workshop;
    }

    @Override
    public void check(Settings settings) {
        settings.allowOnly(WHEN);
        if (settings.has(WHEN)) {
            SimpleText.check(WHEN, settings.text(WHEN), true);
            workshop.trySimple(new Snippet(WHEN, "simple", settings.text(WHEN), true));
        }
    }

    @Override
    public void process(Exchange exchange) {
        FileScope scope = FileScope.of(exchange);
        StepContext context = StepContext.of(exchange);
        Definition definition = scope.profile().definition(Definition.Kind.FLOW, name);
        workshop.with(definition, flow -> {
            requirePlace(flow.plan(), exchange, scope.profile());
            Optional<Problem> refusal = flow.plan().policy().refusal(scope, context.dryRun());
            if (flow.plan().reach().forFile()) {

                new FileRun(workshop, definition, exchange).takeOver(flow, refusal);
            } else if (refusal.isPresent()) {
                new PaymentRun(workshop, flow, exchange).rejectAll(refusal.get());
            } else {
                new PaymentRun(workshop, flow, exchange).run();
            }
            return true;
        });
    }

    /** A message for a flow, with the headers that say whose file it is about. */
    static Exchange messageFor(Flow flow, Exchange host, @Nullable Object body) {
        Exchange exchange = new DefaultExchange(flow.camel());
        Message message = exchange.getIn();
        message.setHeaders(flow.camel()
                .getCamelContextExtension()
                .getHeadersMapFactory()
                .newMap(host.getIn().getHeaders()));
        message.setBody(body);
        return exchange;
    }

    /** A profile that was applied while this bundle was away went unchecked. */
    private void requirePlace(Plan plan, Exchange exchange, IntegrationProfile profile) {
        Object steps = exchange.getProperty(ExchangeProperties.STEPS);
        try {
            plan.checkPlace(profile.stepsOf(Phase.SCREENING).equals(steps) ? Phase.SCREENING : Phase.INTAKE);
        } catch (InvalidSetting e) {
            throw new GatewayException(ErrorCode.SYS_003, "The flow " + name + " is misplaced: " + e.getMessage());
        }
    }
}
