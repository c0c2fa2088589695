package io.h2h.kafkaingress;

import io.h2h.api.GatewayException;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.host.channel.Reception;
import io.h2h.host.channel.SinglePayment;
import io.h2h.host.channel.SinglePayments;
import io.h2h.host.config.ChannelConfig;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Hands a poll's messages to the gateway, all at once, and collects an answer for each. */
record Handover(Reception reception, SinglePayments singlePayments) {
    private static final long PATIENCE_SECONDS = 60;

    /** One for each message, in their order; and the payments among them that will need another. */
    record Answers(List<Reply> replies, List<PendingPayments.Entry> pending) {}

    @FunctionalInterface
    private interface Awaited {
        void addTo(Answers answers) throws IOException, InterruptedException;
    }

    /** If this throws, the fault is the gateway's, and the same messages can safely be handed over again. */
    Answers take(ChannelConfig channel, List<Message> messages) throws IOException, InterruptedException {
        List<Awaited> awaited = new ArrayList<>(messages.size());
        for (Message message : messages) {
            Origin origin = message.origin();
            try {
                awaited.add(message.isFile() ? store(channel, message, origin) : submit(channel, message, origin));
            } catch (GatewayException e) {
                Reply refusal = refusal(origin, e);
                awaited.add(answers -> answers.replies().add(refusal));
            }
        }
        Answers answers = new Answers(new ArrayList<>(), new ArrayList<>());
        for (Awaited one : awaited) {
            one.addTo(answers);
        }
        return answers;
    }

    private Awaited store(ChannelConfig channel, Message message, Origin origin) throws IOException {
        String name = message.fileName();
        String id = reception.receive(
                channel, name, message.claim(), origin.correlationId(), new ByteArrayInputStream(message.value()));
        return answers -> answers.replies().add(Reply.file(origin, id, name));
    }

    private Awaited submit(ChannelConfig channel, Message message, Origin origin) {
        SinglePayment payment = SinglePayment.fromJson(message.value());
        SinglePayments.Submission submission =
                singlePayments.submit(channel, message.idempotencyKey(), payment, origin.correlationId());
        return answers -> {
            try {
                await(submission.stored());
            } catch (GatewayException e) {
                answers.replies().add(refusal(origin, e));
                return;
            }
            PaymentResult result = await(submission.outcome());
            answers.replies()
                    .add(Reply.payment(
                            origin,
                            result.id(),
                            payment.reference(),
                            result.status(),
                            result.reason(),
                            result.coreReference()));
            if (result.status() == Status.PDNG) {
                answers.pending().add(PendingPayments.Entry.of(result.id(), payment.reference(), origin));
            }
        };
    }

    private static Reply refusal(Origin origin, GatewayException failure) {
        if (failure.problem().code().retryable()) {
            throw failure;
        }
        return Reply.refusal(origin, failure.problem());
    }

    private static <T> T await(CompletableFuture<T> future) throws IOException, InterruptedException {
        try {
            return future.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof GatewayException named) {
                throw named;
            }
            throw new IOException("A payment could not be stored", e);
        } catch (TimeoutException e) {
            throw new IOException("The gateway gave no answer to a payment", e);
        }
    }
}
