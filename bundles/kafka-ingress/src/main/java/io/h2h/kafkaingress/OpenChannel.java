package io.h2h.kafkaingress;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.report.ReportFile;
import io.h2h.host.config.ChannelConfig;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One channel, with a thread and clients of its own, so that nothing that befalls it reaches another. */
final class OpenChannel {
    private static final Logger LOG = LoggerFactory.getLogger(OpenChannel.class);
    private static final long RETRY_SECONDS = 2;
    private static final long PROBE_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long FOLLOW_UP_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final ChannelConfig channel;
    private final ChannelSettings settings;
    private final Handover handover;
    private final Supplier<PendingPayments> pending;
    private final ReplyTopic replies;
    private final Thread thread;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private @Nullable String logged;
    /** Until the first connection too: a report must not hold a shared worker while a broker times out. */
    private volatile @Nullable String unreachable = "it is not connected yet";

    OpenChannel(ChannelConfig channel, Handover handover, Supplier<PendingPayments> pending) {
        this.channel = channel;
        this.handover = handover;
        this.pending = pending;
        settings = ChannelSettings.of(channel.settings());
        replies = new ReplyTopic(settings);
        thread = new Thread(this::run, "h2h-kafka-" + label(channel));
        thread.setDaemon(true);
        thread.setContextClassLoader(OpenChannel.class.getClassLoader());
    }

    static String label(ChannelConfig channel) {
        return channel.partnerId() + "/" + channel.name();
    }

    static GatewayException undelivered(ChannelConfig channel, String cause) {
        return new GatewayException(
                ErrorCode.FILE_010, "Kafka channel " + label(channel) + " cannot deliver: " + cause + ".");
    }

    /** Kafka's own message is last in a chain of wrappers. */
    static String describe(Throwable failure) {
        Throwable root = Throwables.getRootCause(failure);
        return Accounts.maskAll(failure.getMessage()
                + (failure.getCause() == null || failure instanceof GatewayException ? "" : ": " + root.getMessage()));
    }

    void start() {
        thread.start();
    }

    void deliver(ReportFile report) throws IOException {
        String cause = unreachable;
        if (cause != null) {
            throw undelivered(channel, cause);
        }
        ReportParts.send(report, settings.partBytes(), replies);
    }

    /** Returns at once. The messages in hand are still answered and committed. */
    void stop() {
        stopping.countDown();
    }

    /** After {@link #stop}. Whatever is cut short is delivered again. */
    void awaitEnd(Duration patience) {
        Uninterruptibles.joinUninterruptibly(thread, patience);
        thread.interrupt();
        Uninterruptibles.joinUninterruptibly(thread, Duration.ofSeconds(2));
    }

    boolean hasEnded() {
        return !thread.isAlive();
    }

    private boolean isWanted() {
        return stopping.getCount() > 0;
    }

    private void run() {
        try (replies) {
            while (isWanted()) {
                try {
                    consume();
                } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
                    log(e);
                    if (stopping.await(RETRY_SECONDS, TimeUnit.SECONDS)) {
                        return;
                    }
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Until the channel stops, its secrets are rotated, or it fails. */
    private void consume() throws IOException, InterruptedException {
        Map<String, Object> access = settings.cluster().clientProperties();
        try (var subscription = new Subscription(Clients.consumer(settings, access), settings.topic())) {
            long probed = System.nanoTime() - PROBE_NANOS;
            long followedUp = System.nanoTime();
            while (isWanted()) {
                if (System.nanoTime() - probed >= PROBE_NANOS) {
                    if (isRotated(access)) {
                        replies.disconnect();
                        return;
                    }
                    probe(subscription);
                    probed = System.nanoTime();
                }
                List<Message> messages = subscription.poll();
                if (!messages.isEmpty()) {
                    answer(messages);
                    subscription.commit();
                }
                if (subscription.leads() && System.nanoTime() - followedUp >= FOLLOW_UP_NANOS) {
                    pending.get().answerFinal(channel, replies);
                    followedUp = System.nanoTime();
                    recovered();
                }
                if (!messages.isEmpty()) {
                    recovered();
                }
            }
        }
    }

    /** Nothing is taken while it could not be answered. */
    private void probe(Subscription subscription) throws IOException {
        try {
            replies.send(List.of());
            unreachable = null;
            subscription.probe();
        } catch (IOException | RuntimeException e) {
            if (unreachable != null || Throwables.getRootCause(e) instanceof TimeoutException) {
                unreachable = describe(e);
                replies.disconnect();
            }
            throw e;
        }
    }

    private void answer(List<Message> messages) throws IOException, InterruptedException {
        Handover.Answers answers = handover.take(channel, messages);
        replies.send(answers.replies());
        // After the reply, so that no other node's final answer can overtake it.
        pending.get().add(channel, answers.pending());
    }

    private boolean isRotated(Map<String, Object> access) {
        try {
            return !settings.cluster().clientProperties().equals(access);
        } catch (GatewayException unreadable) {
            // The connection that there is still serves.
            return false;
        }
    }

    private void log(Throwable failure) {
        String cause = describe(failure);
        // Time-outs differ only in their figures.
        String kind = cause.replaceAll("\\d+", "");
        if (isWanted() && !kind.equals(logged)) {
            logged = kind;
            LOG.error(
                    "{} Kafka channel {} at {} takes nothing, and will try again: {}",
                    ErrorCode.FILE_010,
                    label(channel),
                    settings.cluster().servers(),
                    cause);
        }
    }

    private void recovered() {
        if (logged != null) {
            logged = null;
            LOG.info("Kafka channel {} works again", label(channel));
        }
    }
}
