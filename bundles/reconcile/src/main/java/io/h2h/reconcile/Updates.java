package io.h2h.reconcile;

import com.google.common.primitives.Longs;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.work.WorkQueue;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Decides when partners hear of notices, a file at a time. An update lists a whole file, so the larger the file, the
 * longer its notices gather.
 */
final class Updates {
    private static final Duration SHORTEST = Duration.ofSeconds(2);
    private static final Duration LONGEST = Duration.ofMinutes(15);
    private static final int PAYMENTS_PER_SECOND = 10;

    private final Database database;
    private final boolean prompt;
    private long fileId = -1;
    private @Nullable Duration gathering;
    private boolean leftClearing;

    /** With {@code prompt}, no more notices are expected after these. */
    Updates(Database database, boolean prompt) {
        this.database = database;
        this.prompt = prompt;
    }

    void turnTo(long nextFileId) {
        if (nextFileId != fileId) {
            finish();
            fileId = nextFileId;
        }
    }

    void leftClearing() {
        leftClearing = true;
    }

    /** In the transaction of the change, so that a crash cannot lose the report. */
    void owe(Transaction tx) {
        if (gathering == null) {
            long payments = tx.first(
                            "SELECT sum(length(states)) FROM group_state WHERE file_id = ?",
                            row -> row.getLong(1),
                            fileId)
                    .orElseThrow();
            gathering = Duration.ofSeconds(
                    Longs.constrainToRange(payments / PAYMENTS_PER_SECOND, SHORTEST.toSeconds(), LONGEST.toSeconds()));
        }
        WorkQueue.tellWithin(tx, fileId, gathering);
    }

    /** Brings the report forward if there is nothing more to wait for. After the commits, so that the last of two nodes sees both. */
    void finish() {
        if (gathering != null && (prompt || (leftClearing && gathering.compareTo(SHORTEST) > 0))) {
            database.run(tx -> {
                if (prompt || PaymentTables.tally(tx, fileId).count(PaymentState.SETTLING) == 0) {
                    WorkQueue.tellWithin(tx, fileId, Duration.ZERO);
                }
            });
        }
        gathering = null;
        leftClearing = false;
    }
}
