package io.h2h.events;

import com.google.common.base.Splitter;
import io.h2h.api.ExchangeProperties;
import io.h2h.api.Extension;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import io.h2h.host.operator.ThisNode;
import io.h2h.host.step.ParameterizedEndpoint;
import io.h2h.host.step.PhaseEvents;
import io.h2h.store.Database;
import io.h2h.store.event.EventChannel;
import io.h2h.store.file.AuditTrail;
import java.util.List;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code event:publish?eventCode=X}: adds an event to the audit trail, which gives it to the code's channels. */
@Component(service = Processor.class, property = Extension.ENDPOINT + "=event:publish")
public final class PublishEndpoint implements ParameterizedEndpoint {
    static final String TEXT_HEADER = "h2h.eventText";
    static final int MAX_TEXT_CHARS = 2000;

    private static final String EVENT_CODE = "eventCode";
    /** The first words of the gateway's own events. */
    private static final List<String> RESERVED = Splitter.on(' ')
            .splitToList(
                    "AUDIT BUNDLE CONFIG DATABASE DLQ EVIDENCE EXTENSION EXTRACT FILE FILES INQUIRY NODE NOTE NOTICES OUTCOME"
                            + " PAYMENT PAYMENTS POSTING PROPOSAL REPORT RETRY SIGNATURE STEP VERSION");

    private final Database database;
    private final ThisNode node;

    @Activate
    public PublishEndpoint(@Reference Database database, @Reference ThisNode node) {
        this.database = database;
        this.node = node;
    }

    @Override
    public void process(Exchange exchange, Settings parameters) {
        String code = codeOf(parameters);
        String text = textOf(exchange.getMessage());
        if (exchange.getProperty(ExchangeProperties.CONTEXT) instanceof PhaseEvents phase) {
            phase.publish(code, text);
        } else {
            database.run(tx -> AuditTrail.add(tx, AuditTrail.NO_FILE, List.of(node.event(code, text))));
        }
    }

    private static String codeOf(Settings parameters) {
        parameters.allowOnly(EVENT_CODE);
        String code = parameters.text(EVENT_CODE);
        if (!EventChannel.CODE.matcher(code).matches()) {
            throw new InvalidSetting(EVENT_CODE, "must be " + EventChannel.CODE_IN_WORDS);
        }
        String firstWord = code.replaceFirst("_.*", "");
        if (RESERVED.contains(firstWord)) {
            throw new InvalidSetting(
                    EVENT_CODE, "must not start with " + firstWord + ", as the gateway's own events do");
        }
        return code;
    }

    /** Any other body, such as a stream or the payments, belongs to the next step and is not touched. */
    private static String textOf(Message message) {
        String body = message.getBody() instanceof CharSequence chars ? chars.toString() : "";
        String text = Objects.toString(message.getHeader(TEXT_HEADER), body);
        if (text.length() > MAX_TEXT_CHARS) {
            throw new IllegalArgumentException(
                    "An event's text may have " + MAX_TEXT_CHARS + " characters, and this has " + text.length());
        }
        return text;
    }
}
