package io.h2h.review;

import static java.util.Objects.requireNonNull;

import io.h2h.api.Accounts;
import io.h2h.api.banking.InquiryOutcome;
import io.h2h.api.banking.Posting;
import io.h2h.host.operator.Reviews.Finding;
import io.h2h.host.operator.Reviews.Result;
import io.h2h.host.step.Routing;
import io.h2h.store.payment.Doubt;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.OpenPayments.Group;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.Settlement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One round of asking the core about doubts, one at a time. A provider that keeps failing is left alone for the rest. */
final class Inquiries {
    private static final int MAX_FAILURES_IN_A_ROW = 3;
    private static final String GROUND = "an inquiry";

    private record Answer(Doubt doubt, InquiryOutcome outcome, Duration longestProcessing) {}

    private final Desk desk;
    private final @Nullable String actor;
    private final BooleanSupplier stopping;
    private final Map<String, Integer> failuresInARow = new HashMap<>();

    Inquiries(Desk desk, @Nullable String actor, BooleanSupplier stopping) {
        this.desk = desk;
        this.actor = actor;
        this.stopping = stopping;
    }

    /** Asks about the doubts whose turn it is on any node. */
    void askWhatIsDue() {
        for (Map.Entry<PaymentId, List<Integer>> due :
                desk.database().call(InquirySchedule::takeDue).entrySet()) {
            desk.database()
                    .call(tx -> OpenPayments.groupOf(tx, due.getKey()))
                    .ifPresent(group -> ask(group, due.getValue()));
        }
    }

    List<Finding> ask(Group group, List<Integer> positions) {
        // Taken first, so every answer is at least as late.
        Instant askedAt = desk.database().call(Settlement::now);
        Map<Integer, Doubt> doubts = desk.database().call(tx -> OpenPayments.doubts(tx, group));
        List<Doubt> open = new ArrayList<>(
                positions.stream().map(doubts::get).filter(Objects::nonNull).toList());
        // Or a few that always fail would keep the same others from ever being asked.
        Collections.shuffle(open);
        List<Answer> answers = open.stream()
                .takeWhile(doubt -> !stopping.getAsBoolean())
                .map(doubt -> ask(group, doubt))
                // What was found first: it speaks for the rest of its batch.
                .sorted(Comparator.comparing(answer -> !(answer.outcome() instanceof InquiryOutcome.Posted)))
                .toList();
        List<Finding> findings = desk.settle(
                group,
                actor,
                GROUND,
                settlement -> answers.stream()
                        .map(answer -> apply(settlement, answer, askedAt))
                        .toList());
        desk.database().run(tx -> {
            for (int i = 0; i < answers.size(); i++) {
                Answer answer = answers.get(i);
                Instant again = answer.outcome() instanceof InquiryOutcome.NotFound
                        ? answer.doubt()
                                .lastChance(answer.longestProcessing())
                                .filter(askedAt::isBefore)
                                .orElse(null)
                        : null;
                InquirySchedule.note(tx, answer.doubt().id(), findings.get(i).detail(), again);
            }
        });
        return findings;
    }

    private Answer ask(Group group, Doubt doubt) {
        if (failuresInARow.getOrDefault(doubt.provider(), 0) >= MAX_FAILURES_IN_A_ROW) {
            return unknown(doubt, "the core was not asked, since the inquiries before it failed");
        }
        Routing routing = requireNonNull(doubt.stored().routing());
        Posting posting = new Posting(
                doubt.id().toString(),
                routing.debitAccountId(),
                routing.creditAccountId(),
                doubt.stored().payment());
        Answer answer;
        try {
            answer = desk.providers()
                    .call(
                            doubt.provider(),
                            group.partnerId(),
                            core -> new Answer(
                                    doubt,
                                    requireNonNull(
                                            doubt.batchId().isEmpty()
                                                    ? core.postingInquiry(posting)
                                                    : core.batchInquiry(posting, doubt.batchId())),
                                    requireNonNull(core.longestProcessingTime())));
        } catch (RuntimeException | LinkageError e) {
            answer = unknown(doubt, Accounts.maskAll(e.toString()));
        }
        if (answer.outcome() instanceof InquiryOutcome.Unknown) {
            failuresInARow.merge(doubt.provider(), 1, Integer::sum);
        } else {
            failuresInARow.remove(doubt.provider());
        }
        return answer;
    }

    private static Answer unknown(Doubt doubt, String cause) {
        return new Answer(doubt, new InquiryOutcome.Unknown(cause), Duration.ZERO);
    }

    private static Finding apply(Settlement settlement, Answer answer, Instant askedAt) {
        Doubt doubt = answer.doubt();
        int position = doubt.id().position();
        if (answer.outcome() instanceof InquiryOutcome.Posted posted) {
            String reference = Objects.toString(posted.coreReference(), "");
            return Desk.finding(doubt.id(), settlement.posted(position, reference), Result.POSTED, reference);
        }
        if (answer.outcome() instanceof InquiryOutcome.NotFound) {
            String evidence = "An inquiry did not find it.";
            return Desk.finding(
                    doubt.id(),
                    settlement
                            .notPosted(
                                    position,
                                    doubt.intent(),
                                    Doubt.Absence.asOf(askedAt),
                                    answer.longestProcessing(),
                                    evidence)
                            .map(objection -> "Not found. " + objection),
                    Result.NOT_POSTED,
                    evidence);
        }
        return Desk.unchanged(
                doubt.id(),
                answer.outcome() instanceof InquiryOutcome.Unknown unknown
                        ? "No answer: " + unknown.cause()
                        : "Provider " + doubt.provider() + " has no inquiry.");
    }
}
