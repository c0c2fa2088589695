package io.h2h.kafkaingress;

import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.operator.FileState;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentTables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Remembers the single payments that were answered as pending, and answers each again when it is final. */
final class PendingPayments {
    private static final String OF_FILE = " WHERE partner_id = ? AND channel_name = ? AND file_id = ?";
    private static final int FILES_PER_ROUND = 100;

    private final Database database;

    record Entry(PaymentId id, String reference, Origin origin) {
        static Entry of(String id, String reference, Origin origin) {
            return new Entry(PaymentId.parse(id).orElseThrow(), reference, origin);
        }
    }

    private record News(long fileId, String mark) {}

    PendingPayments(Database database) {
        this.database = database;
        database.migrate("kafka", PendingPayments.class, "V1__pending_payments.sql");
    }

    void add(ChannelConfig channel, List<Entry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        database.run(tx -> {
            tx.beDurable();
            for (Entry entry : entries) {
                Origin origin = entry.origin();
                tx.later(
                        "INSERT INTO kafka_pending_payment VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                        channel.partnerId(),
                        channel.name(),
                        entry.id().fileId(),
                        entry.id().position(),
                        entry.reference(),
                        origin.topic(),
                        origin.partition(),
                        origin.offset(),
                        origin.key(),
                        origin.correlationId());
            }
        });
    }

    /** No connection to the database is held while the broker is asked. */
    void answerFinal(ChannelConfig channel, Replies replies) throws IOException {
        for (News news : database.call(tx -> filesWithNews(tx, channel))) {
            List<Entry> entries = database.call(tx -> entries(tx, channel, news.fileId()));
            Map<Integer, Reply> finished = database.call(tx -> finished(tx, news.fileId(), entries));
            if (!finished.isEmpty()) {
                replies.send(new ArrayList<>(finished.values()));
            }
            database.run(tx -> {
                tx.update(
                        "DELETE FROM kafka_pending_payment" + OF_FILE + " AND (position = ANY (?) OR ?)",
                        channel.partnerId(),
                        channel.name(),
                        news.fileId(),
                        finished.keySet().stream().mapToInt(Integer::intValue).toArray(),
                        news.mark().equals("purged"));
                tx.update(
                        "UPDATE kafka_pending_payment SET seen = ?" + OF_FILE + " AND position = ANY (?)",
                        news.mark(),
                        channel.partnerId(),
                        channel.name(),
                        news.fileId(),
                        entries.stream()
                                .mapToInt(entry -> entry.id().position())
                                .toArray());
            });
        }
    }

    private static List<News> filesWithNews(Transaction tx, ChannelConfig channel) {
        return tx.list(
                """
                SELECT DISTINCT p.file_id, mark
                FROM (SELECT DISTINCT file_id, seen FROM kafka_pending_payment WHERE partner_id = ? AND channel_name = ?) p
                LEFT JOIN payment_file f ON f.id = p.file_id,
                LATERAL (SELECT coalesce(f.state || count(*), 'purged') AS mark FROM payment_journal j WHERE j.file_id = p.file_id) m
                WHERE mark <> seen ORDER BY 1 LIMIT ?""",
                row -> new News(row.getLong(1), row.getString(2)),
                channel.partnerId(),
                channel.name(),
                FILES_PER_ROUND);
    }

    private static List<Entry> entries(Transaction tx, ChannelConfig channel, long fileId) {
        return tx.list(
                "SELECT * FROM kafka_pending_payment" + OF_FILE,
                row -> new Entry(
                        new PaymentId(fileId, row.getInt("position")),
                        row.getString("reference"),
                        new Origin(
                                row.getString("topic"),
                                row.getInt("partition_no"),
                                row.getLong("offset_no"),
                                row.getBytes("message_key"),
                                row.getString("correlation_id"))),
                channel.partnerId(),
                channel.name(),
                fileId);
    }

    /** By position. */
    private static Map<Integer, Reply> finished(Transaction tx, long fileId, List<Entry> entries) {
        Optional<StoredFile> refused = FileTable.find(tx, fileId)
                .filter(file -> file.state() == FileState.REJECTED || file.state() == FileState.DUPLICATE);
        Map<String, PaymentResult> results = new HashMap<>();
        PaymentTables.results(tx, fileId).forEach(result -> results.put(result.id(), result));
        Map<Integer, Reply> finished = new HashMap<>();
        for (Entry entry : entries) {
            String id = entry.id().toString();
            PaymentResult result = results.get(id);
            if (refused.isPresent()) {
                finished.put(
                        entry.id().position(),
                        Reply.payment(
                                entry.origin(),
                                id,
                                entry.reference(),
                                Status.RJCT,
                                refused.get().reason(),
                                ""));
            } else if (result != null && result.status() != Status.PDNG) {
                finished.put(
                        entry.id().position(),
                        Reply.payment(
                                entry.origin(),
                                id,
                                entry.reference(),
                                result.status(),
                                result.reason(),
                                result.coreReference()));
            }
        }
        return finished;
    }
}
