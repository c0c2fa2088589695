package io.h2h.fileadapter;

import io.h2h.api.Extension;
import io.h2h.host.config.ChannelConfig;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Polls the channel in the body, and replaces it by the list of the ids of the files that were handed in. */
@Component(property = Extension.ENDPOINT + "=sftp-dynamic:poll")
public final class PollEndpoint implements Processor {
    private final PolledChannels channels;

    @Activate
    public PollEndpoint(@Reference PolledChannels channels) {
        this.channels = channels;
    }

    @Override
    public void process(Exchange exchange) {
        if (!(exchange.getIn().getBody() instanceof ChannelConfig channel)) {
            throw new IllegalArgumentException("sftp-dynamic:poll needs a ChannelConfig as the body");
        }
        exchange.getIn().setBody(channels.poll(channel));
    }
}
