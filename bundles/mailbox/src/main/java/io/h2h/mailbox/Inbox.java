package io.h2h.mailbox;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.h2h.api.Accounts;
import io.h2h.host.channel.DetachedSignatures;
import io.h2h.host.channel.Reception;
import io.h2h.host.config.ChannelConfig;
import io.h2h.mailbox.Handle.Upload;
import io.h2h.mailbox.StoredFiles.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.apache.sshd.sftp.common.SftpConstants;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides when an upload is finished and hands it to the gateway. One for each connection. */
final class Inbox {
    private static final Logger LOG = LoggerFactory.getLogger(Inbox.class);
    private static final int COPY_BYTES = 64 * 1024;

    private final Mailboxes mailboxes;
    private final StoredFiles files;
    private final MailboxId mailbox;
    // A received file is gone from the inbox, yet clients go on to check its size and set its time.
    private final Cache<Place, Entry> justReceived = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(1000)
            .expireAfterWrite(Duration.ofMinutes(1))
            .build();

    Inbox(Mailboxes mailboxes, MailboxId mailbox) {
        this.mailboxes = mailboxes;
        this.files = mailboxes.files();
        this.mailbox = mailbox;
    }

    Optional<Entry> justReceived(Place place) {
        return Optional.ofNullable(justReceived.getIfPresent(place));
    }

    /** The flags are those of SSH_FXP_OPEN. */
    Upload begin(Place place, int flags) throws IOException {
        place.requireWritable();
        boolean append = (flags & SftpConstants.SSH_FXF_APPEND) != 0;
        boolean truncate = (flags & SftpConstants.SSH_FXF_TRUNC) != 0;
        boolean exclusive = (flags & SftpConstants.SSH_FXF_EXCL) != 0;
        Optional<StoredFile> parked = files.find(mailbox, place);
        boolean received = justReceived(place).isPresent();
        if (parked.isEmpty() && !received && (flags & SftpConstants.SSH_FXF_CREAT) == 0) {
            throw Refusal.noSuchFile();
        }
        if (parked.isPresent() && exclusive) {
            throw Refusal.failed("A file of that name exists.");
        }
        if (received && append && !truncate) {
            throw alreadyReceived();
        }
        if (truncate) {
            // At once: if this upload broke off, a resume or rename would otherwise pick up the older file.
            parked.ifPresent(files::remove);
        }
        boolean reopened = (parked.isPresent() || received) && !truncate && !exclusive;
        Spool spool = new Spool(mailboxes.settings().spoolDirectory(), mailboxes.allowance(mailbox));
        try {
            if (reopened && parked.isPresent()) {
                copy(files.read(parked.get()), spool);
            }
        } catch (IOException | RuntimeException e) {
            spool.close();
            throw e;
        }
        return new Upload(place, spool, append, reopened);
    }

    /** The upload is committed when this returns. */
    void finish(ChannelConfig channel, Upload upload) throws IOException {
        if (!upload.changed()) {
            return;
        }
        Place place = upload.place();
        Spool spool = upload.spool();
        if (Reception.isTemporaryName(place.name())) {
            files.park(mailbox, place, spool, mailboxes.settings().limits());
            return;
        }
        Optional<Pairs.Half> half = half(channel, place, spool.size(), spool.read());
        if (half.isPresent()) {
            mailboxes.pairs().add(half.get(), spool);
            remember(place, spool.size());
        } else {
            receive(channel, place, "upload-" + UUID.randomUUID(), spool.read(), spool.size());
        }
    }

    void rename(ChannelConfig channel, Place from, Place to, boolean replace) throws IOException {
        from.requireWritable();
        to.requireWritable();
        boolean unfinished = Reception.isTemporaryName(to.name());
        Optional<Entry> received = justReceived(from);
        if (received.isPresent()) {
            if (unfinished) {
                throw alreadyReceived();
            }
            // The client's temporary name was not one of ours. Its file has arrived; a failure would bring it again.
            justReceived.invalidate(from);
            remember(to, received.get().sizeBytes());
            return;
        }
        StoredFile file = files.find(mailbox, from).orElseThrow(Refusal::noSuchFile);
        if (unfinished) {
            files.rename(mailbox, file, to, replace);
            return;
        }
        Optional<Pairs.Half> half = half(channel, to, file.entry().sizeBytes(), files.read(file));
        if (half.isPresent()) {
            mailboxes.pairs().add(half.get(), file);
            remember(to, file.entry().sizeBytes());
            return;
        }
        // After a crash between these two, the file is still listed, and renaming it again meets the same claim.
        receive(
                channel,
                to,
                "stored-" + file.contentId(),
                files.read(file),
                file.entry().sizeBytes());
        files.remove(file);
    }

    static Refusal alreadyReceived() {
        return Refusal.denied("The bank has received this file. It cannot be changed or withdrawn here.");
    }

    /** Empty unless the channel takes detached signatures. */
    private static Optional<Pairs.Half> half(ChannelConfig channel, Place place, long size, InputStream content)
            throws IOException {
        Optional<Duration> wait = DetachedSignatures.waitOf(channel.settings());
        if (wait.isEmpty()) {
            return Optional.empty();
        }
        boolean signature = DetachedSignatures.isSignature(place.name(), size, content);
        return Optional.of(new Pairs.Half(channel, place.name(), size, signature, wait.get()));
    }

    private void receive(ChannelConfig channel, Place place, String claim, InputStream content, long size)
            throws IOException {
        String fileId = mailboxes.reception().receive(channel, place.name(), claim, null, content);
        remember(place, size);
        LOG.info("Mailbox {} took {} ({} bytes) as file {}", mailbox, Accounts.maskAll(place.name()), size, fileId);
    }

    private void remember(Place place, long size) {
        justReceived.put(place, Entry.file(place.name(), size, Instant.now()));
    }

    private static void copy(InputStream from, Spool to) throws IOException {
        byte[] bytes = new byte[COPY_BYTES];
        for (int count = from.read(bytes); count >= 0; count = from.read(bytes)) {
            to.write(to.size(), ByteBuffer.wrap(bytes, 0, count));
        }
    }
}
