package io.h2h.host.channel;

import io.h2h.api.Extension;
import io.h2h.api.report.ReportFile;
import io.h2h.host.config.ChannelConfig;
import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;

/** Delivers reports for one type of channel. Register it with the type as its {@link Extension#NAME}. */
@ConsumerType
public interface ReportChannel {
    /**
     * Makes the whole report visible to the partner at once, durably. After a failure or a crash it is called again with
     * the same name and bytes, and must then leave one copy.
     */
    void deliver(ChannelConfig channel, ReportFile report) throws IOException;
}
