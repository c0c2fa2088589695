package io.h2h.review;

import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.host.operator.Reviews;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.OpenPayments.Group;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StoredPayment;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@link Reviews} on the store. */
record PaymentReviews(Desk desk) implements Reviews {
    @Override
    public List<InDoubt> doubts(@Nullable String fileId, int limit) {
        return list(PaymentState.IN_DOUBT, fileId, limit, PaymentReviews::doubtsOf);
    }

    @Override
    public List<Held> holds(@Nullable String fileId, int limit) {
        return list(PaymentState.HELD, fileId, limit, PaymentReviews::holdsOf);
    }

    @Override
    public void inquire(List<String> ids, String actor, Consumer<Finding> findings) {
        Selection selection = new Selection(desk, PaymentState.IN_DOUBT, ids);
        desk.database()
                .run(tx -> desk.audit(
                        tx,
                        AuditTrail.NO_FILE,
                        actor,
                        "INQUIRY_ORDERED",
                        ids.isEmpty() ? "all doubts" : String.join(" ", ids)));
        Inquiries inquiries =
                new Inquiries(desk, actor, () -> Thread.currentThread().isInterrupted());
        selection.forEach((group, positions) -> {
            Set<String> asked = new HashSet<>();
            for (Finding finding : inquiries.ask(group, positions)) {
                asked.add(finding.paymentId());
                findings.accept(finding);
            }
            positions.stream()
                    .map(position -> new PaymentId(group.fileId(), position))
                    .filter(id -> !asked.contains(id.toString()))
                    .forEach(id -> findings.accept(Desk.unchanged(id, "It is not in doubt.")));
        });
    }

    @Override
    public void loadExtract(
            String name,
            InputStream csv,
            @Nullable Period complete,
            boolean afterRestore,
            String actor,
            Consumer<Finding> findings)
            throws IOException {
        new ExtractLoad(desk, name, afterRestore, actor, findings).run(csv, complete);
    }

    @Override
    public Proposal propose(
            Decision decision,
            List<String> ids,
            String coreReference,
            String reason,
            String actor,
            Consumer<Finding> findings) {
        return new Proposals(desk).propose(decision, ids, coreReference, reason, actor, findings);
    }

    @Override
    public List<Proposal> proposals(boolean decidedToo, int limit) {
        return desk.database().call(tx -> ProposalTables.newest(tx, decidedToo, limit));
    }

    @Override
    public List<Proposal> pageOfProposals(boolean open, @Nullable Long before, int limit) {
        return desk.database().call(tx -> ProposalTables.page(tx, open, before, limit));
    }

    @Override
    public void paymentsOf(long proposal, Consumer<Finding> findings) {
        desk.database().run(tx -> {
            // With no lock, since an approval keeps that until its last group is done.
            long id = ProposalTables.get(tx, proposal).id();
            ProposalTables.forEachGroup(
                    tx, id, (group, items) -> items.forEach(item -> findings.accept(item.finding())));
            LetterProposals.of(tx, id)
                    .forEach(letter -> findings.accept(new Finding(letter.id(), Result.PROPOSED, "A dead letter.")));
        });
    }

    @Override
    public void approve(long proposal, String actor, Consumer<Finding> findings) {
        new Proposals(desk).approve(proposal, actor, findings);
    }

    @Override
    public void decline(long proposal, String actor) {
        new Proposals(desk).decline(proposal, actor);
    }

    private <T> List<T> list(
            PaymentState state, @Nullable String fileId, int limit, BiFunction<Transaction, Group, List<T>> reader) {
        List<T> found = new ArrayList<>();
        Long file = fileId == null
                ? null
                : desk.database().call(tx -> Desk.file(tx, fileId)).id();
        desk.visitGroups(state, file, group -> {
            found.addAll(desk.database().call(tx -> reader.apply(tx, group)));
            return found.size() < limit;
        });
        return found.stream().limit(limit).toList();
    }

    private static List<InDoubt> doubtsOf(Transaction tx, Group group) {
        Map<Integer, String> answers = InquirySchedule.answers(tx, group);
        return OpenPayments.doubts(tx, group).values().stream()
                .map(doubt -> {
                    Payment payment = doubt.stored().payment();
                    return new InDoubt(
                            doubt.id().toString(),
                            group.partnerId(),
                            payment.reference(),
                            payment.amount(),
                            payment.currency(),
                            doubt.provider(),
                            doubt.node(),
                            doubt.intentAt(),
                            doubt.cause(),
                            doubt.quietSince(),
                            answers.getOrDefault(doubt.id().position(), ""));
                })
                .toList();
    }

    private static List<Held> holdsOf(Transaction tx, Group group) {
        int[] held = PaymentTables.states(tx, group.fileId(), group.first()).indexesWhere(PaymentState.HELD::equals);
        List<PaymentResult> results = PaymentTables.results(tx, group.fileId(), group.first());
        List<StoredPayment> payments = PaymentTables.payments(tx, group.fileId(), group.first());
        return Arrays.stream(held)
                .mapToObj(index -> {
                    Payment payment = payments.get(index).payment();
                    Problem why = results.get(index).reason();
                    return new Held(
                            new PaymentId(group.fileId(), group.first() + index).toString(),
                            group.partnerId(),
                            payment.reference(),
                            payment.amount(),
                            payment.currency(),
                            why == null ? "" : why.code() + " " + why.detail());
                })
                .toList();
    }
}
