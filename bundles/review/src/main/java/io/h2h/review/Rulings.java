package io.h2h.review;

import static java.util.Objects.requireNonNull;

import io.h2h.host.operator.FourEyes;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.ReviewQueue.Item;
import io.h2h.host.operator.ReviewQueue.Ruling;
import io.h2h.host.operator.Reviews.Decision;
import io.h2h.host.operator.Reviews.Finding;
import io.h2h.host.operator.Reviews.Proposal;
import io.h2h.host.operator.Reviews.Result;
import io.h2h.store.Transaction;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.OpenPayments.Group;
import io.h2h.store.payment.PaymentId;
import java.util.List;
import java.util.Optional;

/** Decisions that two people made elsewhere. Proposal, approval and effect are one commit. */
record Rulings(Desk desk, ReviewQueue queue) {
    Proposal apply(Ruling ruling) {
        if (ruling.proposedBy().isBlank() || ruling.approvedBy().isBlank()) {
            throw new IllegalArgumentException("A decision needs the names of the two people who made it.");
        }
        if (FourEyes.samePerson(ruling.proposedBy(), ruling.approvedBy())) {
            throw new IllegalArgumentException("One person both proposed and approved it.");
        }
        Proposals.requireReason(ruling.reason());
        Optional<Item> waiting = queue.find(ruling.caseId());
        return desk.database().call(tx -> {
            tx.lock("ruling " + ruling.source());
            return ProposalTables.ofSource(tx, ruling.source())
                    .orElseGet(() -> carryOut(
                            tx,
                            ruling,
                            waiting.orElseThrow(() -> new IllegalArgumentException("The case is settled already."))));
        });
    }

    private Proposal carryOut(Transaction tx, Ruling ruling, Item item) {
        if (!item.kind().decisions().contains(ruling.decision())) {
            throw new IllegalArgumentException(
                    "The decision must be one of " + item.kind().decisions() + ".");
        }
        Proposal empty = ProposalTables.insert(tx, ruling);
        CaseId caseId = CaseId.parse(item.caseId());
        Finding finding;
        if (item.kind() == ReviewQueue.Kind.DEAD_LETTER) {
            LetterProposals letters = new LetterProposals(desk);
            letters.add(tx, empty, item);
            finding = letters.carryOut(tx, empty, caseId, ruling.approvedBy());
        } else {
            PaymentId id = PaymentId.parse(item.id()).orElseThrow();
            Group group = OpenPayments.groupOf(tx, id).orElseThrow();
            ProposalTables.Item payment = new ProposalTables.Item(
                    id,
                    Integer.parseInt(caseId.occurrence().replaceAll("\\D", "")),
                    ruling.decision() == Decision.POSTED ? ruling.coreReference() : "",
                    requireNonNull(item.amount()),
                    item.currency());
            ProposalTables.add(tx, empty.id(), group, payment);
            finding = new Proposals(desk)
                    .apply(tx, empty, ruling.approvedBy(), group, List.of(payment))
                    .get(0);
        }
        if (finding.result() == Result.UNCHANGED) {
            throw new IllegalArgumentException(finding.detail());
        }
        Proposals proposals = new Proposals(desk);
        proposals.close(tx, proposals.announce(tx, empty.id()), "APPROVED", ruling.approvedBy());
        return ProposalTables.get(tx, empty.id());
    }
}
