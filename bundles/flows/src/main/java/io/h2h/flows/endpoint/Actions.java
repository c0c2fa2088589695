package io.h2h.flows.endpoint;

import static java.util.Objects.requireNonNull;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.flows.content.PaymentView;
import io.h2h.flows.content.Values;
import io.h2h.flows.plan.Address;
import io.h2h.flows.plan.Limits;
import io.h2h.flows.run.Call;
import io.h2h.flows.run.Effect;
import io.h2h.flows.run.Handover;
import io.h2h.flows.run.Leg;
import io.h2h.flows.run.Piece;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.jspecify.annotations.Nullable;

/** What the endpoints {@code payment:}, {@code intake:} and {@code event:} do. */
final class Actions {
    private static final String REASON_HEADER = "reason";
    private static final int MAX_EVENT_CHARS = 2_000;

    private Actions() {}

    static void onPayment(Address.OnPayment address, Exchange exchange) {
        Leg leg = Leg.of(exchange);
        if (leg.isTapped()) {
            throw new IllegalStateException("A wire tap's copy cannot " + address.action() + " the payment");
        }
        Message message = exchange.getIn();
        if (address.action().equals("amend")) {
            if (!(Values.data(message.getBody()) instanceof Map<?, ?> fields)) {
                throw new IllegalArgumentException("payment:amend takes an object of fields as the body");
            }
            PaymentView amended = leg.journey().amend(fields);
            exchange.setProperty(PaymentView.PROPERTY, amended);
            message.setBody(amended);
            return;
        }
        boolean rejects = address.action().equals("reject");
        String reason = address.reason().isEmpty()
                ? Objects.toString(
                        message.getHeader(REASON_HEADER),
                        "Decided by " + leg.call().plan().name() + ".")
                : address.reason();
        leg.journey()
                .add(new Effect.Verdict(rejects, new Problem(rejects ? ErrorCode.VAL_019 : ErrorCode.VAL_016, reason)));
    }

    static void toIntake(Address.ToIntake address, Exchange exchange) {
        Call call = Leg.of(exchange).call();
        Piece piece = requireNonNull(Piece.of(exchange));
        Handover handover = piece.take(call);
        Message message = exchange.getIn();
        String name = Objects.toString(message.getHeader(Exchange.FILE_NAME), "");
        try {
            switch (address.action()) {
                case "file" -> handover.file(name, Values.stream(message.getBody()));
                case "append" -> handover.append(name, Values.stream(asLines(message.getBody())));
                default -> handover.skip(piece.name());
            }
        } catch (RuntimeException e) {
            // Some of its payments may have been read, so the flow must not catch this and go on.
            throw call.halt(e);
        }
    }

    static void publish(Address.Publish address, Exchange exchange) {
        String text = Values.text(Values.bytes(exchange.getIn().getBody()));
        if (text.length() > MAX_EVENT_CHARS) {
            throw Limits.reached("characters of an event", MAX_EVENT_CHARS);
        }
        Leg.of(exchange).journey().add(new Effect.Publish(address.eventCode(), text));
    }

    /** Bytes stay as they are. Anything else ends its line, and a list has a line for each item. */
    private static Object asLines(@Nullable Object body) {
        if (body != null && Values.isBinary(body)) {
            return body;
        }
        StringBuilder lines = new StringBuilder();
        for (Object item : body instanceof List<?> items ? items : Collections.singletonList(body)) {
            if (item == null) {
                throw new IllegalArgumentException("intake:append was given nothing; intake:skip leaves a piece out");
            }
            String line = item instanceof String text ? text : Values.toJson(item);
            lines.append(line).append(line.endsWith("\n") ? "" : "\n");
        }
        return lines.toString();
    }
}
