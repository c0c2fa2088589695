package io.h2h.fileadapter;

import com.google.common.base.Ticker;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.RemovalNotification;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.report.ReportFile;
import io.h2h.host.channel.CompletenessCheck;
import io.h2h.host.channel.Reception;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.ConfigResolver;
import io.h2h.host.config.Partner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ReferencePolicyOption;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one open channel for each that is configured, and is the way to it for endpoints and report delivery. */
@Component(service = PolledChannels.class, immediate = true)
public final class PolledChannels {
    private static final Logger LOG = LoggerFactory.getLogger(PolledChannels.class);
    private static final long FOLLOW_MILLIS = 250;
    /** Between the first polls of new channels, so that a start is not a storm of logins. */
    private static final Duration STAGGER = Duration.ofMillis(10);

    private static final Duration STOP_PATIENCE = Duration.ofSeconds(3);

    private final ConfigResolver config;
    private final OpenChannel.Surroundings surroundings;
    private final FailureLog failures = new FailureLog("Reading the polled channels' configuration");
    private final Map<ChannelConfig, OpenChannel> scheduled = new HashMap<>();
    /** Channels that are only used on request: a disabled one still gets its reports. */
    private final Cache<ChannelConfig, OpenChannel> unscheduled = CacheBuilder.newBuilder()
            .maximumSize(1000)
            .expireAfterAccess(Duration.ofDays(1))
            .removalListener((RemovalNotification<ChannelConfig, OpenChannel> gone) ->
                    Objects.requireNonNull(gone.getValue()).close())
            .build();

    private final Future<?> following;
    private List<ChannelConfig> followed = List.of();
    private boolean stopped;

    @Reference(
            cardinality = ReferenceCardinality.OPTIONAL,
            policy = ReferencePolicy.DYNAMIC,
            policyOption = ReferencePolicyOption.GREEDY)
    volatile @Nullable CompletenessCheck completenessCheck;

    @Activate
    public PolledChannels(
            @Reference ConfigResolver config, @Reference Reception reception, @Reference CamelContext camel) {
        this(config, reception, camel, Ticker.systemTicker());
    }

    PolledChannels(ConfigResolver config, Reception reception, CamelContext camel, Ticker ticker) {
        this.config = config;
        Threads threads = Threads.start();
        surroundings = new OpenChannel.Surroundings(
                reception,
                () -> Optional.ofNullable(completenessCheck),
                camel,
                threads,
                new DirectoryWatch(threads.workers()),
                ticker);
        // Not at once: the check is injected after this constructor, and a first poll without it would take nothing.
        following = threads.timer()
                .scheduleWithFixedDelay(this::follow, FOLLOW_MILLIS, FOLLOW_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Polls now, on the caller's thread, and returns the ids of the files that were handed in. */
    List<String> poll(ChannelConfig channel) {
        if (!channel.enabled()
                || !config.partner(channel.partnerId()).map(Partner::enabled).orElse(true)) {
            throw new GatewayException(
                    ErrorCode.SYS_003, "Channel " + ChannelFailure.label(channel) + " or its partner is disabled.");
        }
        return open(channel).poll();
    }

    void deliver(ChannelConfig channel, ReportFile report) {
        open(channel).deliver(report);
    }

    @Deactivate
    void stop() {
        following.cancel(false);
        List<OpenChannel> all = new ArrayList<>();
        synchronized (this) {
            stopped = true;
            all.addAll(scheduled.values());
            all.addAll(unscheduled.asMap().values());
        }
        all.forEach(OpenChannel::stop);
        surroundings.watch().close();
        if (!surroundings.threads().stop(STOP_PATIENCE, () -> all.forEach(OpenChannel::close))) {
            LOG.warn("A poll has not ended in time. Its file stays claimed, and is resumed at the next start.");
        }
        unscheduled.invalidateAll();
    }

    private synchronized OpenChannel open(ChannelConfig channel) {
        if (stopped) {
            throw new GatewayException(ErrorCode.SYS_001, "The polled channels are stopping.");
        }
        OpenChannel open = scheduled.get(channel);
        return open != null
                ? open
                : unscheduled.asMap().computeIfAbsent(channel, unused -> OpenChannel.of(channel, surroundings));
    }

    private synchronized void follow() {
        try {
            List<ChannelConfig> wanted = new ArrayList<>(config.channels(DirectorySettings.TYPE));
            wanted.addAll(config.channels(SftpSettings.TYPE));
            if (!stopped && !wanted.equals(followed)) {
                switchTo(wanted);
            }
            failures.succeeded();
        } catch (RuntimeException e) {
            failures.failed(new GatewayException(
                    ErrorCode.SYS_003,
                    "The polled channels' configuration cannot be read: " + ChannelFailure.reason(e)));
        }
    }

    private void switchTo(List<ChannelConfig> wanted) {
        Set<ChannelConfig> before = new HashSet<>(followed);
        Set<ChannelConfig> after = new HashSet<>(wanted);
        for (ChannelConfig channel : followed) {
            OpenChannel retired = after.contains(channel) ? null : scheduled.remove(channel);
            if (retired != null) {
                retired.close();
            }
        }
        Duration delay = Duration.ZERO;
        for (ChannelConfig channel : wanted) {
            if (!before.contains(channel)) {
                start(channel, delay);
                delay = delay.plus(STAGGER);
            }
        }
        followed = wanted;
    }

    private void start(ChannelConfig channel, Duration delay) {
        try {
            OpenChannel open = OpenChannel.of(channel, surroundings);
            scheduled.put(channel, open);
            open.startPollingWithin(delay);
        } catch (GatewayException e) {
            // Settings that were applied while this bundle was absent have not been checked.
            LOG.error("{}", e.getMessage());
        }
    }
}
