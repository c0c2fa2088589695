package io.h2h.flows;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.collect.Maps;
import io.h2h.api.ExchangeProperties;
import io.h2h.api.Headers;
import io.h2h.api.Settings;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.api.step.RouteStep;
import io.h2h.api.step.StepContext;
import io.h2h.host.config.Bank;
import io.h2h.host.config.Definition;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.host.config.Partner;
import io.h2h.host.config.Phase;
import io.h2h.host.step.FileParts;
import io.h2h.host.step.FileScope;
import io.h2h.host.step.LongCall;
import io.h2h.store.file.FileIds;
import io.h2h.testkit.SamplePayments;
import io.h2h.testkit.StepRun;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;

/** Calls flows as the host does, for one file of the partner ACME. */
final class StandInHost {
    private static final CamelContext CAMEL = new DefaultCamelContext();
    private static final AtomicLong FILE_IDS = new AtomicLong(1);
    private static final List<RouteStep> STEPS = List.of(new RouteStep("FLOW", Settings.NONE));

    private final Workshop workshop;
    private final String fileId = FileIds.text(FILE_IDS.incrementAndGet());
    private final StepRun run = new StepRun().withFileName("in.ndjson");
    private final FileScope scope;

    StandInHost(Workshop workshop, Definition flow) {
        this(workshop, flow, "ACME");
    }

    StandInHost(Workshop workshop, Definition flow, String partnerId) {
        this.workshop = workshop;
        run.forPartner(partnerId);
        Phase phase = flow.settings().has("for") ? Phase.INTAKE : Phase.SCREENING;
        scope = new FileScope(
                new Bank("Bank", ZoneOffset.UTC, List.of(), List.of(), List.of(), Map.of(), Map.of(), List.of()),
                new Partner(partnerId, partnerId, true, Set.of(), List.of(), List.of(), List.of()),
                new IntegrationProfile(
                        1,
                        partnerId,
                        "PAYMENT",
                        "any",
                        1,
                        Map.of(phase, STEPS),
                        List.of(),
                        2_000,
                        1,
                        1,
                        false,
                        false,
                        List.of(flow)),
                "");
    }

    /** As the configuration gives it: with every value as text. */
    static Definition flow(int version, String yaml) {
        try {
            Object tree = asText(new YAMLMapper().readValue(yaml, Object.class));
            return new Definition(
                    Definition.Kind.FLOW,
                    "FLOW",
                    version,
                    new Settings(Map.of("flow", tree)).section("flow"),
                    List.of());
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each call gives the file's payments anew, as a restart does. */
    List<PaymentEntry> screen(String... amounts) {
        List<PaymentEntry> entries = IntStream.range(0, amounts.length)
                .mapToObj(i -> new PaymentEntry(fileId, i, SamplePayments.payment("REF-" + i, amounts[i])))
                .toList();
        call(new PaymentGroup(entries));
        return entries;
    }

    void read(InputStream file, FileParts.Reader reader) throws IOException {
        ((FileParts) call(file)).readEach(reader);
    }

    Object call(Object body) {
        Exchange exchange = new DefaultExchange(CAMEL);
        exchange.getIn().setHeader(Headers.PARTNER_ID, scope.partner().id());
        exchange.getIn().setBody(body);
        exchange.setProperty(FileScope.PROPERTY, scope);
        exchange.setProperty(ExchangeProperties.STEPS, STEPS);
        exchange.setProperty(ExchangeProperties.STEP_INDEX, 0);
        exchange.setProperty(ExchangeProperties.CONTEXT, context());
        new FlowStep("FLOW", workshop).process(exchange);
        return exchange.getIn().getBody();
    }

    List<String> notes() {
        return run.notes();
    }

    /** The test kit's context, with a real file id, and with a host that never asks a step to let go. */
    private Object context() {
        return Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {StepContext.class, LongCall.class},
                (proxy, method, arguments) -> {
                    if (method.getDeclaringClass() == LongCall.class) {
                        return null;
                    }
                    return method.getName().equals("fileId") ? fileId : method.invoke(run, arguments);
                });
    }

    private static Object asText(Object value) {
        if (value instanceof Map<?, ?> map) {
            return new LinkedHashMap<>(Maps.transformValues(map, StandInHost::asText));
        }
        return value instanceof List<?> items
                ? items.stream().map(StandInHost::asText).toList()
                : value.toString();
    }
}
