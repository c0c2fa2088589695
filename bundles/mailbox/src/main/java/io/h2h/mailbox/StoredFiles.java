package io.h2h.mailbox;

import io.h2h.api.report.ReportFile;
import io.h2h.store.ContentReader;
import io.h2h.store.ContentWriter;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The files of all mailboxes, which every node sees alike. */
final class StoredFiles {
    private static final int PAGE_ENTRIES = 100;
    private static final String IN_FOLDER = " WHERE partner_id = ? AND channel_name = ? AND folder = ?";
    private static final String SELECT = "SELECT name, size_bytes, stored_at, content_id FROM mailbox_file" + IN_FOLDER;

    private final Database database;

    /** New bytes always get a new content id; a new name does not. */
    record StoredFile(Entry entry, long contentId) {}

    StoredFiles(Database database) {
        database.migrate("mailbox", StoredFiles.class, "V1__mailbox_files.sql", "V2__pairs.sql");
        this.database = database;
    }

    Optional<StoredFile> find(MailboxId mailbox, Place place) {
        return database.call(tx -> find(tx, mailbox, place));
    }

    /** The entries that follow a name; empty at the end. */
    List<Entry> pageAfter(MailboxId mailbox, Place after) {
        String sql = SELECT + " AND name > ? ORDER BY name LIMIT " + PAGE_ENTRIES;
        return database.call(tx -> tx.list(sql, StoredFiles::entry, key(mailbox, after)));
    }

    ContentReader read(StoredFile file) {
        return new ContentReader(database, file.contentId(), file.entry().sizeBytes());
    }

    void addReport(MailboxId mailbox, ReportFile report) throws IOException {
        Place place = new Place(Folder.OUTBOX, report.name());
        try (Transaction tx = database.begin()) {
            if (find(tx, mailbox, place).isEmpty() && insert(tx, mailbox, place, write(tx, report.content()))) {
                tx.commit();
            }
        }
    }

    /** Keeps an upload under its temporary name, in place of any other of that name. */
    void park(MailboxId mailbox, Place place, Spool spool, Limits limits) throws IOException {
        database.run(tx -> {
            ContentWriter content = write(tx, out -> spool.read().transferTo(out));
            lockInbox(tx, mailbox);
            find(tx, mailbox, place).ifPresent(old -> remove(tx, old.contentId()));
            insert(tx, mailbox, place, content);
            boolean fits = tx.first(
                            "SELECT count(*), sum(size_bytes) FROM mailbox_file" + IN_FOLDER,
                            row -> row.getLong(1) <= limits.maxUnfinishedFiles()
                                    && row.getLong(2) <= limits.maxUnfinishedBytes(),
                            mailbox.partnerId(),
                            mailbox.channelName(),
                            Folder.INBOX)
                    .orElseThrow();
            if (!fits) {
                throw Refusal.failed("There are too many unfinished uploads. Rename or remove some.");
            }
        });
    }

    void rename(MailboxId mailbox, StoredFile file, Place to, boolean replace) throws Refusal {
        database.run(tx -> {
            lockInbox(tx, mailbox);
            Optional<StoredFile> other = find(tx, mailbox, to).filter(found -> found.contentId() != file.contentId());
            if (other.isPresent() && !replace) {
                throw Refusal.failed("A file of that name exists.");
            }
            other.ifPresent(old -> remove(tx, old.contentId()));
            if (tx.update("UPDATE mailbox_file SET name = ? WHERE content_id = ?", to.name(), file.contentId()) == 0) {
                throw Refusal.noSuchFile();
            }
        });
    }

    /** Removes these very bytes, and not an upload that has replaced them meanwhile. */
    void remove(StoredFile file) {
        database.run(tx -> remove(tx, file.contentId()));
    }

    /** Removes the unfinished uploads of at least this age, and returns how many there were. */
    int expire(Duration age) {
        List<Long> stale = database.call(tx -> tx.list(
                "SELECT content_id FROM mailbox_file"
                        + " WHERE folder = 'INBOX' AND stored_at < now() - ? * interval '1 millisecond' LIMIT 10000",
                row -> row.getLong(1),
                age.toMillis()));
        stale.forEach(contentId -> database.run(tx -> remove(tx, contentId)));
        return stale.size();
    }

    private static Optional<StoredFile> find(Transaction tx, MailboxId mailbox, Place place) {
        return tx.first(
                SELECT + " AND name = ?",
                row -> new StoredFile(entry(row), row.getLong("content_id")),
                key(mailbox, place));
    }

    static ContentWriter write(Transaction tx, ReportFile.Content content) throws IOException {
        try (ContentWriter writer = new ContentWriter(tx)) {
            content.writeTo(writer);
            return writer;
        }
    }

    private static boolean insert(Transaction tx, MailboxId mailbox, Place place, ContentWriter content) {
        int rows = tx.update(
                "INSERT INTO mailbox_file VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                mailbox.partnerId(),
                mailbox.channelName(),
                place.folder(),
                place.name(),
                content.id(),
                content.size());
        return rows == 1;
    }

    private static void remove(Transaction tx, long contentId) {
        if (unlist(tx, contentId)) {
            ContentWriter.delete(tx, contentId);
        }
    }

    /** Takes a file out of its folder and leaves its bytes to the caller; false if it was gone. */
    static boolean unlist(Transaction tx, long contentId) {
        return tx.update("DELETE FROM mailbox_file WHERE content_id = ?", contentId) == 1;
    }

    static void lockInbox(Transaction tx, MailboxId mailbox) {
        tx.lock("mailbox " + mailbox);
    }

    private static Object[] key(MailboxId mailbox, Place place) {
        return new Object[] {mailbox.partnerId(), mailbox.channelName(), place.folder(), place.name()};
    }

    private static Entry entry(ResultSet row) throws SQLException {
        return Entry.file(row.getString("name"), row.getLong("size_bytes"), Transaction.instant(row, "stored_at"));
    }
}
