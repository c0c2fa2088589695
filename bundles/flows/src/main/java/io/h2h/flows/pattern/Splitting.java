package io.h2h.flows.pattern;

import com.google.common.collect.AbstractIterator;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.flows.content.Fragment;
import io.h2h.flows.content.Fragments;
import io.h2h.flows.content.StreamBody;
import io.h2h.flows.content.Values;
import io.h2h.flows.language.Expressions;
import io.h2h.flows.language.Strategies;
import io.h2h.flows.plan.Limits;
import io.h2h.flows.plan.Node;
import io.h2h.flows.plan.Place;
import io.h2h.flows.run.Call;
import io.h2h.flows.run.Journey;
import io.h2h.flows.run.Leg;
import io.h2h.flows.run.Piece;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.camel.AsyncCallback;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangePropertyKey;
import org.apache.camel.Expression;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.support.DefaultMessage;
import org.apache.camel.support.processor.DelegateAsyncProcessor;
import org.jspecify.annotations.Nullable;

/** What a flow adds to Camel's splitter: streaming fragments, and in a file the account of where each went. */
record Splitting(Node node, Limits limits) {
    private static final String OFFSET = "CamelStreamOffset";
    private static final int MAX_BLANKS = 2;

    Expression fragments(Expression written) {
        Place options = node.options();
        String kind = options.text("stream", "").toLowerCase(Locale.ROOT);
        int group = options.count("group", 1, limits.groupSize());
        return Expressions.of(exchange -> {
            Piece piece = Piece.of(exchange);
            if (piece != null && handsOnFragments()) {
                piece.take(Leg.of(exchange).call());
            }
            return kind.isEmpty() ? written.evaluate(exchange, Object.class) : new Messages(exchange, kind, group);
        });
    }

    /** Wraps the steps that each fragment takes. */
    Processor around(Processor steps) {
        boolean handsOn = handsOnFragments();
        return new DelegateAsyncProcessor(steps) {
            @Override
            public boolean process(Exchange exchange, AsyncCallback callback) {
                if (exchange.getIn().getBody() instanceof Messages later && !later.fill(exchange)) {
                    callback.done(true);
                    return true;
                }
                if (exchange.getIn().getBody() instanceof GatewayException unreadable) {
                    exchange.getIn().setBody(null);
                    exchange.setException(unreadable);
                    if (handsOn && Piece.of(exchange) != null) {
                        Leg.of(exchange).call().halt(unreadable);
                    }
                    callback.done(true);
                    return true;
                }
                Piece whole = Piece.of(exchange);
                if (whole == null) {
                    return processor.process(exchange, callback);
                }
                Leg.of(exchange).journey().resetSteps();
                Piece part = whole.part(nameOf(exchange, whole), !handsOn);
                part.attachTo(exchange);
                return processor.process(exchange, sync -> {
                    part.arrived(exchange);
                    whole.attachTo(exchange);
                    callback.done(sync);
                });
            }
        };
    }

    /** With a strategy the fragments become one message again, and that is what must be handed on. */
    private boolean handsOnFragments() {
        return !node.options().has(Node.STRATEGY);
    }

    private static Supplier<String> nameOf(Exchange fragment, Piece whole) {
        Object index = fragment.getProperty(ExchangePropertyKey.SPLIT_INDEX);
        Object entry = fragment.getIn().getBody() instanceof StreamBody
                ? fragment.getIn().getHeader(Exchange.FILE_NAME)
                : null;
        return () -> entry != null
                ? Problem.quote(entry.toString())
                : "piece " + (index instanceof Integer number ? number + 1 : 1) + " of " + whole.name();
    }

    private final class Messages extends AbstractIterator<Message> {
        private final Exchange parent;
        private final Call call;
        private final Map<String, Object> headers;
        private final Iterator<Fragment> fragments;
        private boolean ended;
        private int blanks;

        Messages(Exchange parent, String kind, int group) {
            this.parent = parent;
            Journey journey = Leg.of(parent).journey();
            call = journey.call();
            Message shared = new DefaultMessage(parent.getContext());
            shared.getHeaders().putAll(parent.getIn().getHeaders());
            shared.removeHeader(Exchange.CONTENT_LENGTH);
            shared.removeHeader("CamelStreamBatchSize");
            String type = Objects.toString(shared.removeHeader(Exchange.CONTENT_TYPE), "application/octet-stream");
            shared.setHeader("CamelStreamSourceContentType", type);
            shared.setHeader(
                    "CamelStreamOrigin",
                    Objects.toString(
                            shared.getHeader(Exchange.FILE_NAME),
                            journey.subject().id()));
            headers = shared.getHeaders();
            fragments = Fragments.of(kind, Values.stream(parent.getIn().getBody()), type, group, limits);
        }

        /**
         * Camel looks for the next fragment before it sends this one, which would skip an entry of a zip unread. So it is
         * given a blank, to be {@linkplain #fill filled} on its way.
         */
        @Override
        protected @Nullable Message computeNext() {
            Message message = new DefaultMessage(parent.getContext());
            message.getHeaders().putAll(headers);
            message.setBody(this);
            // Camel asks for more than that only to drain a split that it has given up.
            boolean more = Fragments.areStreams(fragments) ? !ended && ++blanks <= MAX_BLANKS : advance(message);
            return more ? message : endOfData();
        }

        /** False if there is nothing more to send. */
        boolean fill(Exchange blank) {
            blanks--;
            blank.getIn().setBody(null);
            try {
                if (advance(blank.getIn())) {
                    return true;
                }
                blank.setProperty(Strategies.BLANK, true);
            } catch (RuntimeException e) {
                blank.setException(e);
            }
            return false;
        }

        private boolean advance(Message message) {
            try {
                ended = ended || call.isHalted() || !fragments.hasNext();
            } catch (RuntimeException e) {
                ended = true;
                // The rest of a file is unread, so the flow must not catch this and go on.
                throw call.plan().reach().forFile() ? call.halt(e) : e;
            }
            if (ended) {
                return false;
            }
            Fragment fragment = fragments.next();
            message.setHeader(OFFSET, fragment.offset());
            if (fragment.records() > 0) {
                message.setHeader("CamelStreamBatchSize", fragment.records());
            }
            if (!fragment.name().isEmpty()) {
                message.setHeader(Exchange.FILE_NAME, fragment.name());
            }
            message.setBody(fragment.body());
            return true;
        }
    }
}
