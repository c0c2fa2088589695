package io.h2h.fileadapter;

import com.google.common.base.Ticker;
import io.h2h.api.GatewayException;
import io.h2h.api.InvalidSetting;
import io.h2h.api.report.ReportFile;
import io.h2h.host.channel.CompletenessCheck;
import io.h2h.host.channel.Reception;
import io.h2h.host.config.ChannelConfig;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** One version of one channel's configuration, at work. Inbox and outbox do not wait for each other. */
final class OpenChannel {
    /** What all channels share. */
    record Surroundings(
            Reception reception,
            Supplier<Optional<CompletenessCheck>> check,
            CamelContext camel,
            Threads threads,
            DirectoryWatch watch,
            Ticker ticker) {}

    private final Folder inbox;
    private final Folder outbox;
    private final Pickup pickup;
    private final Delivery delivery;
    private final PollSchedule schedule;
    private final DirectoryWatch.@Nullable Subscription watching;
    private final FailureLog failures;
    private volatile boolean stopped;

    private OpenChannel(
            ChannelConfig channel,
            Folder inbox,
            Folder outbox,
            Timing timing,
            @Nullable Path watched,
            Surroundings all) {
        this.inbox = inbox;
        this.outbox = outbox;
        Downloads downloads = new Downloads(inbox);
        Readiness readiness = new Readiness(downloads, timing, all.check(), all.ticker());
        Pairing pairing = new Pairing(inbox, readiness, timing.signatureWait());
        pickup = new Pickup(channel, inbox, readiness, pairing, downloads, all.reception());
        delivery = new Delivery(channel, outbox);
        failures = new FailureLog("Channel " + ChannelFailure.label(channel));
        schedule = new PollSchedule(
                this::pollOnSchedule,
                timing.pollInterval(),
                all.threads().timer(),
                all.threads().workers());
        watching = watched == null ? null : all.watch().subscribe(watched, schedule::pollWithin);
    }

    /** Touches neither disk nor network. */
    static OpenChannel of(ChannelConfig channel, Surroundings all) {
        try {
            return switch (channel.type()) {
                case SftpSettings.TYPE -> {
                    SftpSettings sftp = SftpSettings.of(channel.settings());
                    Folder inbox = new SftpFolder(
                            sftp, sftp.inbox(), all.camel(), all.threads().timer());
                    Folder outbox = new SftpFolder(
                            sftp, sftp.outbox(), all.camel(), all.threads().timer());
                    yield new OpenChannel(channel, inbox, outbox, sftp.timing(), null, all);
                }
                case DirectorySettings.TYPE -> {
                    DirectorySettings local = DirectorySettings.of(channel.settings());
                    Folder inbox = new LocalFolder(local.inbox());
                    Folder outbox = new LocalFolder(local.outbox());
                    yield new OpenChannel(channel, inbox, outbox, local.timing(), local.inbox(), all);
                }
                default -> throw new InvalidSetting("type", "must be sftp or directory");
            };
        } catch (InvalidSetting e) {
            throw ChannelFailure.of(channel, "start", e);
        }
    }

    void startPollingWithin(Duration time) {
        schedule.pollWithin(time);
    }

    List<String> poll() {
        return pickup.poll();
    }

    void deliver(ReportFile report) {
        delivery.deliver(report);
    }

    /** Begins nothing more. */
    void stop() {
        stopped = true;
        schedule.stop();
        pickup.stop();
        if (watching != null) {
            watching.cancel();
        }
    }

    /** Also breaks off a transfer. That loses nothing: a claim is resumed, and a report is delivered again. */
    void close() {
        stop();
        inbox.close();
        outbox.close();
    }

    private void pollOnSchedule() {
        try {
            if (watching != null) {
                watching.renew();
            }
            poll();
            failures.succeeded();
        } catch (GatewayException e) {
            if (!stopped) {
                failures.failed(e);
            }
        }
    }
}
