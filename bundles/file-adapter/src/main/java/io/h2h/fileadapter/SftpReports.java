package io.h2h.fileadapter;

import io.h2h.api.Extension;
import io.h2h.api.report.ReportFile;
import io.h2h.host.channel.ReportChannel;
import io.h2h.host.config.ChannelConfig;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Delivers reports on {@code sftp} channels. */
@Component(property = Extension.NAME + "=" + SftpSettings.TYPE)
public final class SftpReports implements ReportChannel {
    private final PolledChannels channels;

    @Activate
    public SftpReports(@Reference PolledChannels channels) {
        this.channels = channels;
    }

    @Override
    public void deliver(ChannelConfig channel, ReportFile report) {
        channels.deliver(channel, report);
    }
}
