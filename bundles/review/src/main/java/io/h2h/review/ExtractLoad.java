package io.h2h.review;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import io.h2h.api.Payment;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.Reviews.Finding;
import io.h2h.host.operator.Reviews.Period;
import io.h2h.host.operator.Reviews.Result;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileTable;
import io.h2h.store.payment.Doubt;
import io.h2h.store.payment.Extract;
import io.h2h.store.payment.GroupStates;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.OpenPayments.Group;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.Settlement;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds one extract against the database: first what it has, then the doubts that it lacks. */
final class ExtractLoad {
    private final Desk desk;
    private final String name;
    private final boolean afterRestore;
    private final String actor;
    private final Consumer<Finding> findings;
    private final Set<String> providersOfRows = new HashSet<>();
    private boolean contradicted;

    ExtractLoad(Desk desk, String name, boolean afterRestore, String actor, Consumer<Finding> findings) {
        this.desk = desk;
        this.name = name;
        this.afterRestore = afterRestore;
        this.actor = actor;
        this.findings = findings;
    }

    void run(InputStream csv, @Nullable Period complete) throws IOException {
        try (Transaction tx = desk.database().begin()) {
            if (complete != null
                    && (!complete.from().isBefore(complete.until())
                            || complete.until().isAfter(Settlement.now(tx)))) {
                throw new IllegalArgumentException("The period must begin before it ends, and must have ended.");
            }
            // Before the rows are matched: they may settle all the doubts of the extract's own provider.
            Optional<String> provider =
                    complete == null ? Optional.empty() : AbsenceProof.providerOf(desk, tx, complete);
            HashingInputStream hashed = new HashingInputStream(Hashing.sha256(), csv);
            Extract extract = new Extract(tx, hashed);
            String detail = name + ", " + extract.rows() + " rows, SHA-256 " + hashed.hash()
                    + (complete == null ? "" : ", complete from " + complete.from() + " until " + complete.until())
                    + provider.map(code -> ", of provider " + code).orElse("")
                    + (afterRestore ? ", after a restore" : "");
            desk.database().run(audit -> desk.audit(audit, AuditTrail.NO_FILE, actor, "EXTRACT_LOADED", detail));
            List<Extract.Row> rows = extract.after(new PaymentId(-1, 0));
            while (!rows.isEmpty()) {
                match(tx, rows);
                rows = extract.after(rows.get(rows.size() - 1).id());
            }
            if (complete != null && provider.isPresent()) {
                AbsenceProof proof = new AbsenceProof(tx, extract, complete, provider.get());
                Optional<String> objection = proof.objection(contradicted, providersOfRows);
                desk.visitGroups(PaymentState.IN_DOUBT, null, group -> {
                    settleAbsent(proof, group, objection.or(() -> proof.objectionFor(group)));
                    return true;
                });
            }
        }
    }

    private void match(Transaction tx, List<Extract.Row> rows) {
        List<List<Extract.Row>> byPayment = List.copyOf(rows.stream()
                .collect(Collectors.groupingBy(Extract.Row::id, LinkedHashMap::new, Collectors.toList()))
                .values());
        int next = 0;
        while (next < byPayment.size()) {
            Extract.Row row = byPayment.get(next).get(0);
            Optional<Group> group = OpenPayments.groupOf(tx, row.id());
            if (group.isEmpty()) {
                report(unknown(tx, row));
                next++;
                continue;
            }
            GroupStates states =
                    PaymentTables.states(tx, row.id().fileId(), group.get().first());
            List<List<Extract.Row>> ofGroup = byPayment.subList(next, byPayment.size()).stream()
                    .takeWhile(postings ->
                            postings.get(0).id().fileId() == row.id().fileId()
                                    && postings.get(0).id().position() < states.first() + states.size())
                    .toList();
            desk.settle(group.get(), actor, ground(), settlement -> {
                        Map<Integer, RecordedPosting> paid = RecordedPosting.of(states.first(), settlement.journal());
                        return ofGroup.stream()
                                .map(postings -> holdIfInConflict(
                                        settlement, postings.get(0), judge(settlement, paid, postings)))
                                .toList();
                    })
                    .forEach(this::report);
            next += ofGroup.size();
        }
    }

    private void report(Finding finding) {
        contradicted |= finding.result() == Result.CONFLICT || finding.result() == Result.UNKNOWN;
        findings.accept(finding);
    }

    /** Left unsent, it would be posted again as soon as posting resumes; held for another reason, once it is released. */
    private Finding holdIfInConflict(Settlement settlement, Extract.Row row, Finding finding) {
        int position = row.id().position();
        if (!afterRestore || finding.result() != Result.CONFLICT) {
            return finding;
        }
        if (settlement.stateOf(position).isUnsent() && !settlement.postingStopped()) {
            return conflict(row, finding.detail() + " It is NOT held: pause all posting, and load the extract again.");
        }
        Optional<String> refusal =
                settlement.holdUnsent(position, "By " + actor + ", on " + ground() + ": " + finding.detail());
        if (refusal.isPresent()) {
            return finding;
        }
        return conflict(
                row,
                finding.detail()
                        + (settlement.screened()
                                ? " It is now HELD, for two operators to decide."
                                : " It is now HELD. Do not resume; load the extract again when its file is through screening."));
    }

    private Finding judge(Settlement settlement, Map<Integer, RecordedPosting> paid, List<Extract.Row> postings) {
        Extract.Row row = postings.get(0);
        int position = row.id().position();
        Payment payment = settlement.payment(position).payment();
        PaymentState state = settlement.stateOf(position);
        if (postings.size() > 1) {
            return conflict(
                    row,
                    "The core has it more than once: "
                            + postings.stream().map(ExtractLoad::describe).collect(Collectors.joining(", "))
                            + ". Here it is " + state + ".");
        }
        if (row.amount().compareTo(payment.amount()) != 0
                || !(row.currency().isEmpty() || row.currency().equals(payment.currency()))) {
            return conflict(
                    row,
                    "The core has " + describe(row) + ", but the payment is for "
                            + payment.amount().toPlainString() + " " + payment.currency() + ".");
        }
        // One that clearing returned was posted all the same.
        if (paid.containsKey(position)) {
            RecordedPosting known = requireNonNull(paid.get(position));
            if (known.provider() != null) {
                providersOfRows.add(known.provider());
            }
            return known.hasReference(row.reference())
                    ? new Finding(row.id().toString(), Result.AGREED, row.reference())
                    : conflict(
                            row,
                            "The core has " + describe(row) + ", but here it was posted as " + known.reference() + ".");
        }
        Optional<String> refusal = afterRestore && state != PaymentState.IN_DOUBT
                ? settlement.recovered(position, row.reference())
                : settlement.posted(position, row.reference());
        return refusal.map(why -> conflict(row, "The core has " + describe(row) + ". " + why))
                .orElseGet(() -> new Finding(row.id().toString(), Result.POSTED, row.reference()));
    }

    private void settleAbsent(AbsenceProof proof, Group group, Optional<String> objection) {
        Map<Doubt, Duration> absent = new LinkedHashMap<>();
        for (Doubt doubt : OpenPayments.doubts(proof.tx(), group).values()) {
            if (proof.extract().has(doubt.id())) {
                continue;
            }
            if (!doubt.provider().equals(proof.provider())) {
                findings.accept(Desk.unchanged(
                        doubt.id(), "It was sent to provider " + doubt.provider() + ", not " + proof.provider() + "."));
            } else if (objection.isPresent()) {
                findings.accept(Desk.unchanged(doubt.id(), objection.get()));
            } else {
                absent.put(doubt, desk.longestProcessing(group, doubt));
            }
        }
        Doubt.Absence absence =
                new Doubt.Absence(proof.period().from(), proof.period().until());
        String evidence = "It is not in " + ground() + ".";
        desk.settle(
                        group,
                        actor,
                        ground(),
                        settlement -> absent.entrySet().stream()
                                .map(each -> Desk.finding(
                                        each.getKey().id(),
                                        settlement.notPosted(
                                                each.getKey().id().position(),
                                                each.getKey().intent(),
                                                absence,
                                                each.getValue(),
                                                evidence),
                                        Result.NOT_POSTED,
                                        evidence))
                                .toList())
                .forEach(findings);
    }

    private static Finding unknown(Transaction tx, Extract.Row row) {
        boolean coming = FileTable.find(tx, row.id().fileId())
                .filter(file -> file.state() == FileState.RECEIVED)
                .isPresent();
        return coming
                ? conflict(
                        row,
                        "The core has " + describe(row)
                                + ". Its file is not through intake; load the extract again when it is.")
                : new Finding(row.id().toString(), Result.UNKNOWN, describe(row));
    }

    private String ground() {
        return "extract " + name;
    }

    private static Finding conflict(Extract.Row row, String detail) {
        return new Finding(row.id().toString(), Result.CONFLICT, detail);
    }

    private static String describe(Extract.Row row) {
        return (row.reference() + " for " + row.amount().toPlainString() + " " + row.currency()).strip();
    }
}
