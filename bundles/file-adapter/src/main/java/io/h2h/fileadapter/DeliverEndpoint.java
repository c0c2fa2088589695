package io.h2h.fileadapter;

import io.h2h.api.Extension;
import io.h2h.api.report.ReportFile;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.step.FileScope;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Delivers the report in the body: on the channel that a route has named, or else on the one that its file came by. */
@Component(property = Extension.ENDPOINT + "=sftp-dynamic:deliver")
public final class DeliverEndpoint implements Processor {
    static final String CHANNEL_PROPERTY = "h2h.channel";

    private final PolledChannels channels;

    @Activate
    public DeliverEndpoint(@Reference PolledChannels channels) {
        this.channels = channels;
    }

    @Override
    public void process(Exchange exchange) {
        ChannelConfig channel = exchange.getProperty(CHANNEL_PROPERTY) instanceof ChannelConfig named
                ? named
                : FileScope.of(exchange).channel();
        channels.deliver(channel, ReportFile.of(exchange));
    }
}
