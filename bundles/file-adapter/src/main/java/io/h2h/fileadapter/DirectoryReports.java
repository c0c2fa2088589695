package io.h2h.fileadapter;

import io.h2h.api.Extension;
import io.h2h.api.report.ReportFile;
import io.h2h.host.channel.ReportChannel;
import io.h2h.host.config.ChannelConfig;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Delivers reports on {@code directory} channels. */
@Component(property = Extension.NAME + "=" + DirectorySettings.TYPE)
public final class DirectoryReports implements ReportChannel {
    private final PolledChannels channels;

    @Activate
    public DirectoryReports(@Reference PolledChannels channels) {
        this.channels = channels;
    }

    @Override
    public void deliver(ChannelConfig channel, ReportFile report) {
        channels.deliver(channel, report);
    }
}
