package io.h2h.itests.plugin;

import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;

/**
 * A payment step as a Declarative Services component. Its properties give it a character; with {@code unruly}, it also
 * does to a group what the start of the first payment's reference says.
 */
public final class ScriptedStep implements Processor, SettingsCheck {
    private Map<String, Object> properties = Map.of();

    public void activate(Map<String, Object> given) {
        properties = given;
        if (given.containsKey("failure")) {
            throw new IllegalStateException(given.get("failure").toString());
        }
    }

    @Override
    public void check(Settings settings) {
        if (properties.containsKey("refusal")) {
            throw new IllegalArgumentException(properties.get("refusal").toString());
        }
    }

    @Override
    public void process(Exchange exchange) throws InterruptedException {
        List<PaymentEntry> entries = PaymentGroup.of(exchange).all();
        PaymentEntry first = entries.get(0);
        if (properties.get("narrative") instanceof String narrative) {
            first.amend(first.payment().withNarrative(narrative));
        }
        while (properties.get("gate") instanceof String gate && !Files.exists(Path.of(gate))) {
            Thread.sleep(20);
        }
        if (properties.containsKey("unruly")) {
            misbehave(first.payment().reference().split("-")[0], exchange, new ArrayList<>(entries));
        }
    }

    private static void misbehave(String how, Exchange exchange, List<PaymentEntry> entries) {
        switch (how) {
            case "ERROR" -> throw new NoClassDefFoundError("com/example/Absent");
            case "HANG" -> new Semaphore(0).acquireUninterruptibly();
            case "NONSENSE" -> exchange.getIn().setBody(42);
            case "DROP" -> exchange.getIn().setBody(new PaymentGroup(entries.subList(1, entries.size())));
            case "INVENT" -> {
                entries.add(new PaymentEntry(
                        "invented", entries.size(), entries.get(0).payment()));
                exchange.getIn().setBody(new PaymentGroup(entries));
            }
            default -> {}
        }
    }
}
