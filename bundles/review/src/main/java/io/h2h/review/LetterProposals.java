package io.h2h.review;

import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.ReviewQueue.Item;
import io.h2h.host.operator.Reviews.Decision;
import io.h2h.host.operator.Reviews.Finding;
import io.h2h.host.operator.Reviews.Proposal;
import io.h2h.host.operator.Reviews.Result;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileIds;
import io.h2h.store.work.WaitingWork;
import java.util.List;
import java.util.function.Consumer;

/** The part of a proposal that is about dead letters: the table {@code proposed_letter}. */
record LetterProposals(Desk desk) {
    private static final int MAX_LETTERS = 10_000;

    static boolean covers(Decision decision) {
        return ReviewQueue.Kind.DEAD_LETTER.decisions().contains(decision);
    }

    /** No ids means all. */
    void add(Transaction tx, Proposal proposal, List<String> ids, Consumer<Finding> findings) {
        if (ids.isEmpty()) {
            Letters.between(tx, 0, Long.MAX_VALUE, null, MAX_LETTERS)
                    .forEach(letter -> findings.accept(add(tx, proposal, letter)));
        }
        for (long file :
                ids.stream().map(id -> Desk.file(tx, id).id()).distinct().toList()) {
            findings.accept(Letters.of(tx, file)
                    .map(letter -> add(tx, proposal, letter))
                    .orElse(new Finding(FileIds.text(file), Result.UNCHANGED, "It is no dead letter.")));
        }
    }

    Finding add(Transaction tx, Proposal proposal, Item letter) {
        tx.update(
                "INSERT INTO proposed_letter VALUES (?, ?, ?)",
                proposal.id(),
                FileIds.parse(letter.id()).orElseThrow(),
                CaseId.parse(letter.caseId()).occurrence());
        return new Finding(letter.id(), Result.PROPOSED, letter.fileName() + ": " + letter.reason());
    }

    static List<CaseId> of(Transaction tx, long proposal) {
        return tx.list(
                "SELECT * FROM proposed_letter WHERE proposal_id = ? ORDER BY file_id",
                row -> new CaseId(FileIds.text(row.getLong("file_id")), row.getString("occurrence")),
                proposal);
    }

    Finding carryOut(Transaction tx, Proposal proposal, CaseId letter, String actor) {
        long file = FileIds.parse(letter.id()).orElseThrow();
        WaitingWork.lockStuck(tx, file);
        if (Letters.of(tx, file)
                .filter(now -> now.caseId().equals(letter.toString()))
                .isEmpty()) {
            return new Finding(letter.id(), Result.UNCHANGED, "It has been retried or discarded since.");
        }
        StuckFiles files = new StuckFiles(desk);
        return proposal.decision() == Decision.RETRY
                ? new Finding(letter.id(), Result.RETRIED, files.retry(tx, letter.id(), actor))
                : new Finding(letter.id(), Result.DISCARDED, files.discard(tx, letter.id(), actor));
    }
}
