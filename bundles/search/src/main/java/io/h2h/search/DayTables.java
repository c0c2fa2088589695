package io.h2h.search;

import io.h2h.api.report.Status;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.Today.Counts;
import io.h2h.host.operator.Today.Volumes;
import io.h2h.store.Transaction;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.StoredPayment;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Sums by the minute, so that the day's volumes cost the same however many files have finished. */
final class DayTables {

    private static final int FILES_PER_BATCH = 500;
    private static final String FORGOTTEN = " now() - interval '2 days' ";

    /** Over {@code payment_file f}. */
    private static final String COUNTED = """
             f.received_at, f.partner_id, f.state,
                (SELECT coalesce(string_agg(states, ''), '') FROM group_state WHERE file_id = f.id) AS states
            """;

    private static final String TAKE_FINISHED =
            """
            DELETE FROM search_backlog b USING payment_file f WHERE f.id = b.file_id AND b.file_id = ANY (ARRAY(
                SELECT file_id FROM search_backlog JOIN payment_file p ON id = file_id
                WHERE next_position IS NULL AND (state IN ('COMPLETED', 'REJECTED', 'DUPLICATE') OR received_at <""" + FORGOTTEN + ") LIMIT ? FOR KEY SHARE OF p SKIP LOCKED)) RETURNING" + COUNTED;

    private static final String ADD_VOLUME = """
            INSERT INTO search_volume AS v VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (minute, partner_id) DO UPDATE
            SET files = v.files + excluded.files, refused_files = v.refused_files + excluded.refused_files,
                paid = v.paid + excluded.paid, rejected = v.rejected + excluded.rejected""";

    private static final String ADD_AMOUNT = """
            INSERT INTO search_amount AS a VALUES (?, ?, ?)
            ON CONFLICT (minute, currency) DO UPDATE SET amount = a.amount + excluded.amount""";

    /** A minute, and a partner or a currency. */
    private record Slot(Instant minute, String name) {}

    private record Volume(Slot slot, Counts counts) {}

    /** What one batch of the indexer adds. */
    static final class Amounts {

        private final Map<Instant, Map<String, BigDecimal>> sums = new HashMap<>();

        void add(Instant receivedAt, List<StoredPayment> payments) {
            Map<String, BigDecimal> byCurrency = sums.computeIfAbsent(minuteOf(receivedAt), minute -> new HashMap<>());
            for (StoredPayment stored : payments) {
                // Only a payment with a route has had its amount and currency checked.
                if (stored.routing() != null) {
                    byCurrency.merge(
                            stored.payment().currency(), stored.payment().amount(), BigDecimal::add);
                }
            }
        }

        void store(Transaction tx) {
            sums.forEach((minute, byCurrency) ->
                    byCurrency.forEach((currency, sum) -> tx.later(ADD_AMOUNT, minute, currency, sum)));
        }
    }

    private DayTables() {}

    /** Moves finished files from the backlog into the sums. Returns whether there may be more. */
    static boolean countFinished(Transaction tx) {
        List<Volume> files = tx.list(TAKE_FINISHED, DayTables::ofFile, FILES_PER_BATCH);
        Map<Slot, Counts> sums = new HashMap<>();
        files.forEach(file -> sums.merge(file.slot(), file.counts(), Counts::plus));
        sums.forEach((slot, sum) -> tx.later(
                ADD_VOLUME, slot.minute(), slot.name(), sum.files(), sum.refusedFiles(), sum.paid(), sum.rejected()));
        if (!files.isEmpty()) {
            tx.later("DELETE FROM search_volume WHERE minute <" + FORGOTTEN);
            tx.later("DELETE FROM search_amount WHERE minute <" + FORGOTTEN);
        }
        return files.size() == FILES_PER_BATCH;
    }

    /** The sums, and the files that are not in them yet as they stand now. */
    static Volumes read(Transaction snapshot, Instant since) {
        List<Volume> volumes = new ArrayList<>(
                snapshot.list("SELECT * FROM search_volume WHERE minute >= ?", DayTables::ofSum, since));
        volumes.addAll(snapshot.list(
                "SELECT" + COUNTED + "FROM search_backlog JOIN payment_file f ON id = file_id WHERE received_at >= ?",
                DayTables::ofFile,
                since));
        SortedMap<Instant, Counts> byMinute = new TreeMap<>();
        SortedMap<String, Counts> byPartner = new TreeMap<>();
        for (Volume volume : volumes) {
            byMinute.merge(volume.slot().minute(), volume.counts(), Counts::plus);
            byPartner.merge(volume.slot().name(), volume.counts(), Counts::plus);
        }
        SortedMap<String, BigDecimal> submitted = new TreeMap<>();
        snapshot.list(
                        "SELECT currency, sum(amount) FROM search_amount WHERE minute >= ? GROUP BY 1",
                        row -> Map.entry(row.getString(1), row.getBigDecimal(2)),
                        since)
                .forEach(sum -> submitted.put(sum.getKey(), sum.getValue()));
        return new Volumes(
                since, byPartner.values().stream().reduce(Counts.NONE, Counts::plus), byMinute, byPartner, submitted);
    }

    private static Volume ofSum(ResultSet row) throws SQLException {
        return new Volume(
                new Slot(Transaction.instant(row, "minute"), row.getString("partner_id")),
                new Counts(
                        row.getLong("files"),
                        row.getLong("refused_files"),
                        row.getLong("paid"),
                        0,
                        row.getLong("rejected")));
    }

    private static Volume ofFile(ResultSet row) throws SQLException {
        byte[] states = row.getBytes("states");
        long paid = 0;
        long pending = 0;
        for (byte code : states) {
            PaymentState state = PaymentState.of(code);
            paid += state.isPaid() ? 1 : 0;
            pending += state.status() == Status.PDNG ? 1 : 0;
        }
        FileState state = FileState.valueOf(row.getString("state"));
        boolean refused = state == FileState.REJECTED || state == FileState.DUPLICATE;
        return new Volume(
                new Slot(minuteOf(Transaction.instant(row, "received_at")), row.getString("partner_id")),
                new Counts(1, refused ? 1 : 0, paid, pending, states.length - paid - pending));
    }

    private static Instant minuteOf(Instant time) {
        return time.truncatedTo(ChronoUnit.MINUTES);
    }
}
