package io.h2h.core.intake;

import com.google.common.io.ByteStreams;
import io.h2h.api.report.ReportFile;
import io.h2h.core.step.Host;
import io.h2h.host.channel.Reception;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.store.Transaction;
import io.h2h.store.file.Arrival;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.StoredContent;
import io.h2h.store.work.WorkKind;
import io.h2h.store.work.WorkQueue;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Commits a file's bytes together with the work that will answer it. */
public final class FileReception implements Reception {
    private static final Pattern CORRELATION_ID = Pattern.compile("[A-Za-z0-9._:-]{1,64}");

    /** Each holds a connection while its bytes come in, and the workers need theirs. */
    private final Semaphore storing = new Semaphore(4, true);

    private final Host host;
    private final Runnable onReceived;

    public FileReception(Host host, Runnable onReceived) {
        this.host = host;
        this.onReceived = onReceived;
    }

    @Override
    public String receive(
            ChannelConfig channel, String fileName, String claim, @Nullable String correlationId, InputStream content)
            throws IOException {
        String correlation =
                wellFormed(correlationId).orElseGet(() -> UUID.randomUUID().toString());
        Arrival arrival = new Arrival(
                channel.partnerId(),
                channel.name(),
                channel.messageType(),
                claim,
                fileName,
                correlation,
                host.clock().instant());
        Long profileId = host.config()
                .currentProfile(channel.partnerId(), channel.messageType())
                .map(IntegrationProfile::id)
                .orElse(null);
        storing.acquireUninterruptibly();
        try {
            String id = FileIds.text(store(arrival, profileId, content));
            onReceived.run();
            return id;
        } finally {
            storing.release();
        }
    }

    public static Optional<String> wellFormed(@Nullable String correlationId) {
        return Optional.ofNullable(correlationId).filter(CORRELATION_ID.asMatchPredicate());
    }

    private long store(Arrival arrival, @Nullable Long profileId, InputStream content) throws IOException {
        return host.database().call(tx -> {
            Optional<Long> known = FileTable.lockClaim(tx, arrival);
            // One byte past the limit is enough for intake to see that the file is over it.
            return known.isPresent()
                    ? known.get()
                    : add(host, tx, arrival, profileId, ByteStreams.limit(content, MAX_FILE_BYTES + 1)::transferTo);
        });
    }

    /** Stores a new file, with its work and its first event. */
    public static long add(
            Host host, Transaction tx, Arrival arrival, @Nullable Long profileId, ReportFile.Content content)
            throws IOException {
        StoredContent stored = StoredContent.write(tx, content);
        long id = FileTable.insert(tx, arrival, stored, profileId);
        WorkQueue.add(tx, id, WorkKind.INTAKE);
        AuditTrail.add(
                tx,
                id,
                List.of(host.event(
                        "FILE_RECEIVED",
                        arrival.name() + ", " + stored.size() + " bytes, on channel " + arrival.channelName())));
        return id;
    }
}
