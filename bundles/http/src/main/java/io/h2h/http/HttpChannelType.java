package io.h2h.http;

import io.h2h.api.Extension;
import io.h2h.api.Settings;
import io.h2h.api.SettingsCheck;
import io.h2h.api.report.ReportFile;
import io.h2h.host.channel.ReportChannel;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.http.Caller;
import org.osgi.service.component.annotations.Component;

/** What the host needs of the channel type, also on a node that does not listen. */
@Component(property = Extension.NAME + "=" + Caller.CHANNEL_TYPE, immediate = true)
public final class HttpChannelType implements SettingsCheck, ReportChannel {
    @Override
    public void check(Settings settings) {
        ChannelRules.of(settings);
    }

    /** The host has stored the report before it asks for delivery, and partners fetch that very copy. */
    @Override
    public void deliver(ChannelConfig channel, ReportFile report) {}
}
