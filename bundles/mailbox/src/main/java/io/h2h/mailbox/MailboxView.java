package io.h2h.mailbox;

import io.h2h.host.config.ChannelConfig;
import io.h2h.mailbox.Handle.Download;
import io.h2h.mailbox.Handle.Listing;
import io.h2h.mailbox.Handle.Upload;
import io.h2h.mailbox.StoredFiles.StoredFile;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.sshd.sftp.common.SftpConstants;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One mailbox as one SFTP session sees it, with what the session has open. For one thread. */
final class MailboxView implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(MailboxView.class);
    private static final int WRITING = SftpConstants.SSH_FXF_WRITE
            | SftpConstants.SSH_FXF_APPEND
            | SftpConstants.SSH_FXF_CREAT
            | SftpConstants.SSH_FXF_TRUNC;

    private final StoredFiles files;
    private final MailboxId mailbox;
    private final Inbox inbox;
    private final Allowance allowance;
    private final Map<Integer, Handle> handles = new HashMap<>();
    private int lastHandle;

    private interface Opening {
        Handle open() throws IOException;
    }

    MailboxView(Mailboxes mailboxes, MailboxId mailbox, Inbox inbox) {
        this.files = mailboxes.files();
        this.mailbox = mailbox;
        this.inbox = inbox;
        this.allowance = mailboxes.allowance(mailbox);
    }

    Entry stat(Place place) throws Refusal {
        if (place.isFolder()) {
            return entryOf(place.folder());
        }
        return openUpload(place)
                .map(Upload::entry)
                .or(() -> inbox.justReceived(place))
                .or(() -> files.find(mailbox, place).map(StoredFile::entry))
                .orElseThrow(Refusal::noSuchFile);
    }

    /** The flags are those of SSH_FXP_OPEN. */
    int openFile(Place place, int flags) throws IOException {
        return add(() -> {
            if ((flags & WRITING) != 0) {
                return inbox.begin(place, flags);
            }
            StoredFile file = stored(place);
            return new Download(file.entry(), files.read(file));
        });
    }

    int openFolder(Place place) throws IOException {
        if (!place.isFolder()) {
            throw Refusal.noSuchFile();
        }
        return add(() -> new Listing(entryOf(place.folder()), name -> pageAfter(new Place(place.folder(), name))));
    }

    <T extends Handle> T handle(int number, Class<T> kind) throws Refusal {
        Handle handle = handles.get(number);
        if (!kind.isInstance(handle)) {
            throw Refusal.failed("Nothing is open for that under this handle.");
        }
        return kind.cast(handle);
    }

    /** The client's own close, which alone finishes an upload. The handle is gone even if that fails. */
    void close(ChannelConfig channel, int number) throws IOException {
        Handle handle = handle(number, Handle.class);
        try {
            if (handle instanceof Upload upload) {
                inbox.finish(channel, upload);
            }
        } finally {
            handles.remove(number);
            release(handle);
        }
    }

    void remove(Place place) throws Refusal {
        requireClosed(place);
        files.remove(stored(place));
    }

    void rename(ChannelConfig channel, Place from, Place to, boolean replace) throws IOException {
        requireClosed(from);
        inbox.rename(channel, from, to, replace);
    }

    boolean hasOpenHandles() {
        return !handles.isEmpty();
    }

    /** Discards the uploads that the client did not close. */
    @Override
    public void close() {
        if (handles.values().stream().anyMatch(Upload.class::isInstance)) {
            LOG.info("Mailbox {}: an upload broke off and was discarded", mailbox);
        }
        handles.values().forEach(this::release);
        handles.clear();
    }

    private int add(Opening opening) throws IOException {
        allowance.takeHandle();
        try {
            handles.put(++lastHandle, opening.open());
            return lastHandle;
        } catch (IOException | RuntimeException e) {
            allowance.returnHandle();
            throw e;
        }
    }

    private void release(Handle handle) {
        allowance.returnHandle();
        if (handle instanceof Upload upload) {
            try {
                upload.spool().close();
            } catch (IOException e) {
                // Not the client's concern: its file may well be committed.
                LOG.warn("Mailbox {}: a spool could not be closed", mailbox, e);
            }
        }
    }

    private StoredFile stored(Place place) throws Refusal {
        if (place.isFolder()) {
            throw Refusal.denied("This is a folder.");
        }
        if (inbox.justReceived(place).isPresent()) {
            throw Inbox.alreadyReceived();
        }
        return files.find(mailbox, place).orElseThrow(Refusal::noSuchFile);
    }

    private void requireClosed(Place place) throws Refusal {
        if (openUpload(place).isPresent()) {
            throw Refusal.failed("The file is still being written. Close it first.");
        }
    }

    private Optional<Upload> openUpload(Place place) {
        for (Handle handle : handles.values()) {
            if (handle instanceof Upload upload && upload.place().equals(place)) {
                return Optional.of(upload);
            }
        }
        return Optional.empty();
    }

    private List<Entry> pageAfter(Place after) {
        if (after.folder() != Folder.ROOT) {
            return files.pageAfter(mailbox, after);
        }
        return after.isFolder() ? List.of(entryOf(Folder.INBOX), entryOf(Folder.OUTBOX)) : List.of();
    }

    // Always fresh, since some clients list a folder again only when its time has changed.
    private Entry entryOf(Folder folder) {
        return Entry.folder(folder.fileName(), Instant.now());
    }
}
