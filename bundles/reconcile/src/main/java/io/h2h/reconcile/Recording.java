package io.h2h.reconcile;

import com.google.common.collect.Lists;
import io.h2h.api.Accounts;
import io.h2h.host.operator.ClearingNotices.Outcome;
import io.h2h.host.operator.ClearingNotices.Result;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.payment.Clearance;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.OpenPayments.Group;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.Settlement;
import io.h2h.store.payment.StoredPayment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Records notices from one source, with one transaction for each group of payments. Doing it again changes nothing. */
final class Recording {
    static final String NOT_RECORDED = "NOTICES_NOT_RECORDED";

    private static final Logger LOG = LoggerFactory.getLogger(Recording.class);
    private static final int FAULTS_SHOWN = 100;
    private static final int FAULTS_PER_EVENT = 100;
    private static final Comparator<Notice> BY_PAYMENT = Comparator.comparing(Notice::payment);

    private final Books books;
    private final String source;
    private final @Nullable String actor;
    private final Updates updates;
    private final Map<Result, Long> counts = new EnumMap<>(Result.class);
    private final List<String> shown = new ArrayList<>();
    private final Set<Notice> stillWaiting = new HashSet<>();

    Recording(Books books, String source, @Nullable String actor) {
        this.books = books;
        this.source = source;
        this.actor = actor;
        this.updates = new Updates(books.database(), actor != null);
    }

    void record(List<Notice> unordered) {
        List<Notice> notices = unordered.stream().sorted(BY_PAYMENT).toList();
        List<String> unknown = new ArrayList<>();
        for (int next = 0; next < notices.size(); ) {
            List<Notice> rest = notices.subList(next, notices.size());
            updates.turnTo(rest.get(0).payment().fileId());
            int taken = books.database().call(tx -> recordFirstGroup(tx, rest));
            if (taken == 0) {
                unknown.add(rest.get(0) + ": There is no such payment.");
            }
            next += Math.max(1, taken);
        }
        refuse(unknown);
    }

    /** Puts notices that belong to no payment on record, each as a sentence. */
    void refuse(List<String> sentences) {
        if (!sentences.isEmpty()) {
            counts.merge(Result.REFUSED, (long) sentences.size(), Long::sum);
            books.database().run(tx -> report(tx, sentences));
        }
    }

    /** Whether a notice that had waited was found to have to wait on. */
    boolean stillWaits(Notice notice) {
        return stillWaiting.contains(notice);
    }

    Outcome finish(long number) {
        updates.finish();
        return new Outcome(number, false, counts, shown);
    }

    /** Returns how many notices were about the first one's group. */
    private int recordFirstGroup(Transaction tx, List<Notice> notices) {
        Group group = OpenPayments.groupOf(tx, notices.get(0).payment()).orElse(null);
        if (group == null) {
            return 0;
        }
        Clearance clearance = new Clearance(tx, group);
        List<StoredPayment> payments = PaymentTables.payments(tx, group.fileId(), group.first());
        Map<Result, List<Notice>> judged = new EnumMap<>(Result.class);
        Map<Result, List<String>> faults = new EnumMap<>(Result.class);
        int taken = 0;
        for (Notice notice : notices) {
            int index = notice.payment().position() - group.first();
            if (notice.payment().fileId() != group.fileId() || index >= payments.size()) {
                break;
            }
            Verdict verdict = Verdict.on(notice, payments.get(index), clearance.history(), index);
            apply(clearance, verdict.result(), notice, index);
            judged.computeIfAbsent(verdict.result(), result -> new ArrayList<>())
                    .add(notice);
            if (!verdict.sentence().isEmpty()) {
                faults.computeIfAbsent(verdict.result(), result -> new ArrayList<>())
                        .add(notice + ": " + verdict.sentence());
            }
            taken++;
        }
        if (clearance.save(books.nodeId())) {
            updates.owe(tx);
        }
        holdUnsent(tx, group, judged.getOrDefault(Result.CONFLICT, List.of()));
        List<Notice> waiting = judged.getOrDefault(Result.WAITING, List.of());
        OpenNotices.add(tx, OpenNotices.WAITING, waiting);
        waiting.stream().filter(notice -> notice.keptAt() != null).forEach(stillWaiting::add);
        audit(tx, group, judged, faults);
        return taken;
    }

    private void apply(Clearance clearance, Result result, Notice notice, int index) {
        if (result == Result.SETTLED || result == Result.RETURNED) {
            if (!clearance.history().isSettled(index)) {
                updates.leftClearing();
            }
            if (notice.isReturn()) {
                clearance.giveBack(index, notice.problem(), notice.refund());
            } else {
                clearance.settle(index);
            }
        }
    }

    /** Clearing knows of a payment that looks unsent here, as after a restore: sent now, it could be paid twice. */
    private void holdUnsent(Transaction tx, Group group, List<Notice> conflicts) {
        if (!conflicts.isEmpty()) {
            Settlement settlement = new Settlement(tx, group, books.nodeId(), false);
            conflicts.forEach(notice -> settlement.holdUnsent(notice.payment().position(), "Clearing says: " + notice));
            settlement.save();
        }
    }

    private void audit(
            Transaction tx, Group group, Map<Result, List<Notice>> judged, Map<Result, List<String>> faults) {
        judged.forEach((result, notices) -> {
            counts.merge(result, (long) notices.size(), Long::sum);
            if (result != Result.REPEATED && !faults.containsKey(result)) {
                String range = notices.get(0).payment() + " to "
                        + notices.get(notices.size() - 1).payment();
                books.audit(
                        tx,
                        group.fileId(),
                        actor,
                        "NOTICES_" + result,
                        notices.size() + " among " + range + ", from " + source);
            }
        });
        faults.forEach((result, sentences) -> {
            String event = result == Result.CONFLICT ? AuditTrail.OUTCOME_CONFLICT : NOT_RECORDED;
            write(tx, group.fileId(), event, sentences);
            report(tx, sentences);
        });
    }

    private void report(Transaction tx, List<String> sentences) {
        write(tx, AuditTrail.NO_FILE, NOT_RECORDED, sentences);
        sentences.stream().limit(FAULTS_SHOWN - (long) shown.size()).forEach(shown::add);
        LOG.warn(
                "{} notices from {} are not recorded; h2h:audit has all. The first: {}",
                sentences.size(),
                source,
                Accounts.maskAll(sentences.get(0)));
    }

    private void write(Transaction tx, long fileId, String event, List<String> sentences) {
        Lists.partition(sentences, FAULTS_PER_EVENT)
                .forEach(some ->
                        books.audit(tx, fileId, actor, event, "From " + source + ": " + String.join(" | ", some)));
    }
}
