package io.h2h.kafkaingress;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.h2h.api.Extension;
import io.h2h.api.InvalidSetting;
import io.h2h.api.report.ReportFile;
import io.h2h.host.channel.Reception;
import io.h2h.host.channel.ReportChannel;
import io.h2h.host.channel.SinglePayments;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.event.KafkaAccess;
import io.h2h.store.Database;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one open channel for each that is configured. With none, no class of Kafka's is loaded. */
@Component(service = ReportChannel.class, immediate = true, property = Extension.NAME + "=" + ChannelSettings.TYPE)
public final class KafkaChannels implements ReportChannel {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaChannels.class);
    private static final long FOLLOW_MILLIS = 250;
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(3);

    private final ConfigResolver config;
    private final Handover handover;
    private final Supplier<PendingPayments> pending;
    private final Map<ChannelConfig, OpenChannel> open = new ConcurrentHashMap<>();
    private final List<OpenChannel> running = new ArrayList<>();
    /** Why a disabled channel's last report failed. Its next ones fail at once, and hold no shared worker. */
    private final Cache<ChannelConfig, String> recentFailures =
            CacheBuilder.newBuilder().expireAfterWrite(Duration.ofMinutes(1)).build();

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
            .setNameFormat("h2h-kafka-channels")
            .setDaemon(true)
            .build());
    private final Future<?> following;
    private Set<ChannelConfig> followed = Set.of();

    @Activate
    public KafkaChannels(
            @Reference ConfigResolver config,
            @Reference Reception reception,
            @Reference SinglePayments singlePayments,
            @Reference Database database) {
        this.config = config;
        handover = new Handover(reception, singlePayments);
        pending = Suppliers.memoize(() -> new PendingPayments(database));
        following = timer.scheduleWithFixedDelay(this::follow, 0, FOLLOW_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public void deliver(ChannelConfig channel, ReportFile report) {
        OpenChannel enabled = open.get(channel);
        try {
            if (enabled != null) {
                enabled.deliver(report);
            } else {
                deliverWhileDisabled(channel, report);
            }
        } catch (IOException e) {
            throw OpenChannel.undelivered(channel, OpenChannel.describe(e));
        }
    }

    @Deactivate
    void stop() {
        following.cancel(false);
        MoreExecutors.shutdownAndAwaitTermination(timer, STOP_PATIENCE);
        running.forEach(OpenChannel::stop);
        long deadline = System.nanoTime() + STOP_PATIENCE.toNanos();
        running.forEach(channel -> channel.awaitEnd(Duration.ofNanos(deadline - System.nanoTime())));
        KafkaAccess.removeSaslProviders(KafkaChannels.class);
    }

    private void deliverWhileDisabled(ChannelConfig channel, ReportFile report) throws IOException {
        String cause = recentFailures.getIfPresent(channel);
        if (cause != null) {
            throw new IOException(cause);
        }
        ChannelSettings settings = ChannelSettings.of(channel.settings());
        try (ReplyTopic replies = new ReplyTopic(settings)) {
            ReportParts.send(report, settings.partBytes(), replies);
        } catch (IOException e) {
            recentFailures.put(channel, OpenChannel.describe(e));
            throw e;
        }
    }

    private void follow() {
        try {
            Set<ChannelConfig> wanted = Set.copyOf(config.channels(ChannelSettings.TYPE));
            for (ChannelConfig channel : followed) {
                OpenChannel retired = wanted.contains(channel) ? null : open.remove(channel);
                if (retired != null) {
                    retired.stop();
                }
            }
            wanted.stream().filter(channel -> !followed.contains(channel)).forEach(this::start);
            followed = wanted;
            running.removeIf(OpenChannel::hasEnded);
        } catch (RuntimeException e) {
            LOG.error("The Kafka channels cannot follow the configuration", e);
        }
    }

    private void start(ChannelConfig channel) {
        try {
            OpenChannel opened = new OpenChannel(channel, handover, pending);
            open.put(channel, opened);
            running.add(opened);
            opened.start();
        } catch (InvalidSetting e) {
            // Settings that were applied while this bundle was absent have not been checked.
            LOG.error("Kafka channel {} is not open: {}", OpenChannel.label(channel), e.getMessage());
        }
    }
}
