package io.h2h.mailbox;

import io.h2h.api.Extension;
import io.h2h.api.Problem;
import io.h2h.api.report.ReportFile;
import io.h2h.host.channel.ReportChannel;
import io.h2h.host.config.ChannelConfig;
import io.h2h.store.Database;
import java.io.IOException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Puts reports in outboxes, also on a node that does not listen. */
@Component(property = Extension.NAME + "=" + Credentials.CHANNEL_TYPE, immediate = true)
public final class OutboxDelivery implements ReportChannel {
    private final StoredFiles files;

    @Activate
    public OutboxDelivery(@Reference Database database) {
        files = new StoredFiles(database);
    }

    @Override
    public void deliver(ChannelConfig channel, ReportFile report) throws IOException {
        Place place = new Place(Folder.OUTBOX, report.name());
        if (place.isFolder() || !Place.of(place.path()).equals(place)) {
            throw new IOException("No partner could fetch a report named " + Problem.quote(report.name()));
        }
        files.addReport(MailboxId.of(channel), report);
    }
}
