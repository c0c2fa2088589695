package io.h2h.audit;

import static java.util.stream.Collectors.groupingBy;

import io.h2h.host.operator.Audits.Verification;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One walk along the chain, a few links at a time, in one snapshot. */
final class Verifier {
    private static final int LINKS_PER_PAGE = 20;
    private static final int MAX_NAMED = 100;

    private static final String SEALED =
            " audit_link l, unnest(l.sources, l.file_ids, l.first_positions, l.ids, l.digests)"
                    + " WITH ORDINALITY r (source, file_id, first_position, id, digest, place) ";
    private static final String RECORDS = """
             (SELECT 'audit_event'::audit_source AS source, file_id, 0 AS first_position, id FROM audit_event
              UNION ALL SELECT 'payment_journal', file_id, first_position, id FROM payment_journal
              UNION ALL SELECT 'config_change', 0, 0, id FROM config_change) records
            """;

    private final Transaction tx;
    private final List<String> faults = new ArrayList<>();
    private long faultCount;
    private long intact;
    private long altered;
    private long purged;

    /** A sealed record, and its digest today: null if it is gone. */
    private record Found(long link, Seal seal, @Nullable String digest, boolean purged) {}

    private Verifier(Transaction tx) {
        this.tx = tx;
    }

    static Verification verify(Database database, Head earlier) {
        try (Transaction tx = database.snapshot().planningAfresh()) {
            Verifier verifier = new Verifier(tx);
            Head head = verifier.walk(earlier);
            verifier.findUnchained();
            return new Verification(
                    head.toString(), verifier.intact, verifier.purged, verifier.faultCount, verifier.faults);
        }
    }

    private Head walk(Head earlier) {
        Head head = Head.EMPTY;
        boolean met = earlier.equals(head);
        for (List<Head> links = linksAfter(head); !links.isEmpty(); links = linksAfter(head)) {
            Map<Long, List<Found>> records = recordsOf(head, links.get(links.size() - 1));
            for (Head link : links) {
                List<Found> found = records.getOrDefault(link.number(), List.of());
                checkLink(head, link, found);
                found.forEach(this::checkRecord);
                head = link;
                met |= earlier.equals(head);
            }
        }
        if (!met) {
            fault(
                    earlier.number() > head.number()
                            ? "The chain has been cut short: it ends at link " + head.number()
                                    + ", and the given head is link " + earlier.number() + "."
                            : "The chain has been rewritten: link " + earlier.number() + " is not the given head.");
        }
        return head;
    }

    private List<Head> linksAfter(Head head) {
        return tx.list(
                "SELECT number, hash FROM audit_link WHERE number > ? ORDER BY number LIMIT ?",
                Head::read,
                head.number(),
                LINKS_PER_PAGE);
    }

    private Map<Long, List<Found>> recordsOf(Head after, Head last) {
        // OFFSET 0 keeps the planner from working the digest out twice.
        return tx
                .list(
                        "SELECT l.number, r.source, r.file_id, r.first_position, r.id, encode(r.digest, 'hex') AS digest, today,"
                                + " CASE WHEN today IS NULL AND r.file_id <> 0 THEN"
                                + " (SELECT bool_or(event = ?) FROM audit_event WHERE file_id = r.file_id)"
                                + " AND (SELECT id FROM payment_file WHERE id = r.file_id) IS NULL END AS purged"
                                + " FROM" + SEALED + ", LATERAL (SELECT" + RecordKey.DIGEST + "AS today OFFSET 0) now"
                                + " WHERE l.number > ? AND l.number <= ? ORDER BY l.number, r.place",
                        row -> new Found(
                                row.getLong("number"),
                                Seal.read(row),
                                row.getString("today"),
                                row.getBoolean("purged")),
                        Purge.FILE_PURGED,
                        after.number(),
                        last.number())
                .stream()
                .collect(groupingBy(Found::link));
    }

    private void checkLink(Head before, Head link, List<Found> found) {
        if (link.number() != before.number() + 1) {
            fault("The chain is broken: link " + link.number() + " follows link " + before.number() + ".");
        } else if (!link.equals(before.next(found.stream().map(Found::seal).toList()))) {
            fault("The chain is broken: link " + link.number() + " does not match its hash.");
        }
    }

    private void checkRecord(Found found) {
        if (found.seal().digest().equals(found.digest())) {
            intact++;
        } else if (found.digest() != null) {
            altered++;
            fault("Altered: " + found.seal().key().name() + ".");
        } else if (found.purged()) {
            purged++;
        } else {
            fault("Missing: " + found.seal().key().name() + ".");
        }
    }

    /** Counting is far cheaper than matching, and nearly always shows that there is nothing to match. */
    private void findUnchained() {
        long unqueued = tx.first(
                        "SELECT (SELECT count(*) FROM" + RECORDS + ") - (SELECT count(*) FROM audit_unsealed)",
                        row -> row.getLong(1))
                .orElseThrow();
        if (unqueued == intact + altered) {
            return;
        }
        List<Map.Entry<RecordKey, Long>> strangers = tx.list(
                "SELECT *, count(*) OVER () AS total FROM (SELECT * FROM" + RECORDS
                        + " EXCEPT SELECT r.source, r.file_id, r.first_position, r.id FROM" + SEALED
                        + " EXCEPT SELECT source, file_id, first_position, id FROM audit_unsealed) strangers"
                        + " ORDER BY source, id LIMIT ?",
                row -> Map.entry(RecordKey.read(row), row.getLong("total")),
                MAX_NAMED);
        strangers.forEach(
                stranger -> fault("Not in the chain: " + stranger.getKey().name() + "."));
        if (!strangers.isEmpty()) {
            faultCount += strangers.get(0).getValue() - strangers.size();
        }
    }

    private void fault(String sentence) {
        if (faultCount++ < MAX_NAMED) {
            faults.add(sentence);
        }
    }
}
