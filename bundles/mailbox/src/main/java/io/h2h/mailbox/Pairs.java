package io.h2h.mailbox;

import io.h2h.api.Accounts;
import io.h2h.api.Settings;
import io.h2h.host.channel.DetachedSignatures;
import io.h2h.host.channel.Reception;
import io.h2h.host.config.ChannelConfig;
import io.h2h.mailbox.StoredFiles.StoredFile;
import io.h2h.store.ContentReader;
import io.h2h.store.ContentWriter;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import java.io.IOException;
import java.io.InputStream;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a finished upload until its detached signature, or its file, has come or is overdue; then hands both in. */
final class Pairs {
    private static final Logger LOG = LoggerFactory.getLogger(Pairs.class);
    private static final int MAX_PER_SWEEP = 1000;

    private final Database database;
    private final Reception reception;
    private final Limits limits;

    /** An upload under its final name. */
    record Half(ChannelConfig channel, String name, long sizeBytes, boolean isSignature, Duration patience) {}

    private record Pair(long id, ChannelConfig channel, String name, Optional<Part> file, Optional<Part> signature) {}

    private record Part(long contentId, long sizeBytes) {}

    Pairs(Database database, Reception reception, Limits limits) {
        this.database = database;
        this.reception = reception;
        this.limits = limits;
    }

    /** The upload is committed when this returns. */
    void add(Half half, Spool spool) throws IOException {
        database.call(tx -> place(
                        tx,
                        half,
                        StoredFiles.write(tx, out -> spool.read().transferTo(out))
                                .id()))
                .ifPresent(this::handIn);
    }

    /** Takes the file out of the inbox in the same commit. */
    void add(Half half, StoredFile parked) throws Refusal {
        database.call(tx -> {
                    StoredFiles.lockInbox(tx, MailboxId.of(half.channel()));
                    if (!StoredFiles.unlist(tx, parked.contentId())) {
                        throw Refusal.noSuchFile();
                    }
                    return place(tx, half, parked.contentId());
                })
                .ifPresent(this::handIn);
    }

    /** Hands in what has waited long enough, and what a crash or a failure left behind. */
    void sweep() {
        database.call(tx -> tx.list("""
                        UPDATE mailbox_pair SET closed = true, due_at = now() + interval '10 seconds'
                        WHERE id IN (SELECT id FROM mailbox_pair WHERE due_at <= now() ORDER BY due_at LIMIT ? FOR UPDATE SKIP LOCKED)
                        RETURNING *""", Pairs::pair, MAX_PER_SWEEP)).forEach(this::handIn);
    }

    /** Returns the pair that this half completes. Of several uploads of one name, the latest is the likeliest. */
    private Optional<Pair> place(Transaction tx, Half half, long contentId) throws Refusal {
        ChannelConfig channel = half.channel();
        String part = half.isSignature() ? "signature" : "file";
        String stem = DetachedSignatures.stem(half.name());
        StoredFiles.lockInbox(tx, MailboxId.of(channel));
        Optional<Pair> completed = tx.first(
                "UPDATE mailbox_pair SET " + part + "_content = ?, " + part + "_bytes = ?, name = coalesce(?, name),"
                        + " closed = true, due_at = now() + interval '10 seconds' WHERE id = (SELECT id FROM mailbox_pair"
                        + " WHERE partner_id = ? AND channel_name = ? AND stem = ? AND NOT closed AND " + part
                        + "_content IS NULL ORDER BY id DESC LIMIT 1 FOR UPDATE) RETURNING *",
                Pairs::pair,
                contentId,
                half.sizeBytes(),
                half.isSignature() ? null : half.name(),
                channel.partnerId(),
                channel.name(),
                stem);
        if (completed.isEmpty()) {
            requireRoom(tx, half);
            tx.update(
                    "INSERT INTO mailbox_pair (id, partner_id, channel_name, message_type, stem, name, " + part
                            + "_content, " + part + "_bytes, due_at)"
                            + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, now() + ? * interval '1 millisecond')",
                    contentId,
                    channel.partnerId(),
                    channel.name(),
                    channel.messageType(),
                    stem,
                    half.name(),
                    contentId,
                    half.sizeBytes(),
                    half.patience().toMillis());
        }
        return completed;
    }

    private void requireRoom(Transaction tx, Half half) throws Refusal {
        boolean fits = tx.first(
                        "SELECT count(*), sum(file_bytes + signature_bytes) FROM mailbox_pair"
                                + " WHERE partner_id = ? AND channel_name = ?",
                        row -> row.getLong(1) < limits.maxUnfinishedFiles()
                                && row.getLong(2) + half.sizeBytes() <= limits.maxUnfinishedBytes(),
                        half.channel().partnerId(),
                        half.channel().name())
                .orElseThrow();
        if (!fits) {
            throw Refusal.failed("Too many uploads wait for their signature or their file. Send those first.");
        }
    }

    /** The claim is the same on every node and at every attempt, so the pair is received once. */
    private void handIn(Pair pair) {
        MailboxId mailbox = MailboxId.of(pair.channel());
        String name = Accounts.maskAll(pair.name());
        try {
            String fileId = reception.receive(pair.channel(), pair.name(), "pair-" + pair.id(), null, content(pair));
            database.run(tx -> {
                tx.update("DELETE FROM mailbox_pair WHERE id = ?", pair.id());
                pair.file().ifPresent(part -> ContentWriter.delete(tx, part.contentId()));
                pair.signature().ifPresent(part -> ContentWriter.delete(tx, part.contentId()));
            });
            LOG.info("Mailbox {} took {} as file {}", mailbox, name, fileId);
        } catch (IOException | RuntimeException e) {
            LOG.warn("Mailbox {} could not hand in {}, and will try again: {}", mailbox, name, e.toString());
        }
    }

    private InputStream content(Pair pair) throws IOException {
        if (pair.file().isPresent() && pair.signature().isPresent()) {
            return DetachedSignatures.join(
                    read(pair.signature().get()).readAllBytes(),
                    read(pair.file().get()));
        }
        return read(pair.file().or(pair::signature).orElseThrow());
    }

    private InputStream read(Part part) {
        return new ContentReader(database, part.contentId(), part.sizeBytes());
    }

    /** The channel is as it was, since an acknowledged upload goes on even if its channel is disabled meanwhile. */
    private static Pair pair(ResultSet row) throws SQLException {
        ChannelConfig channel = new ChannelConfig(
                row.getString("partner_id"),
                row.getString("channel_name"),
                Credentials.CHANNEL_TYPE,
                true,
                row.getString("message_type"),
                Settings.NONE);
        return new Pair(row.getLong("id"), channel, row.getString("name"), part(row, "file"), part(row, "signature"));
    }

    private static Optional<Part> part(ResultSet row, String prefix) throws SQLException {
        long sizeBytes = row.getLong(prefix + "_bytes");
        return Optional.ofNullable(row.getObject(prefix + "_content", Long.class))
                .map(id -> new Part(id, sizeBytes));
    }
}
