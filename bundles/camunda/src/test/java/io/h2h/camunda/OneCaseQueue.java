package io.h2h.camunda;

import io.h2h.host.operator.FourEyes;
import io.h2h.host.operator.ReviewQueue;
import io.h2h.host.operator.Reviews.Proposal;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A queue with one held payment, which keeps the contract of {@link ReviewQueue#apply}. */
final class OneCaseQueue implements ReviewQueue {
    final String caseId = "F1-1@HELD" + UUID.randomUUID();
    final List<Ruling> applied = new ArrayList<>();
    boolean waiting = true;
    /** Runs after a ruling has been committed. */
    Runnable afterApplying = () -> {};

    @Override
    public Page page(Filter filter, @Nullable String after, int limit) {
        return new Page(
                find(caseId).filter(item -> item.kind() == filter.kind()).stream()
                        .toList(),
                null);
    }

    @Override
    public Optional<Item> find(String wanted) {
        return Optional.of(new Item(
                        Kind.HELD,
                        "F1-1",
                        caseId,
                        "F1",
                        "pay.csv",
                        "ACME",
                        Instant.EPOCH,
                        "SAL-1",
                        "Zoë ${1 + 1}",
                        new BigDecimal("10.50"),
                        "EUR",
                        "VAL_016 Too large for DE89370400440532013000.",
                        null))
                .filter(item -> waiting && wanted.equals(caseId));
    }

    @Override
    public Proposal apply(Ruling ruling) {
        if (applied.stream().noneMatch(earlier -> earlier.source().equals(ruling.source()))) {
            if (!waiting || FourEyes.samePerson(ruling.proposedBy(), ruling.approvedBy())) {
                throw new IllegalArgumentException("Refused by the queue.");
            }
            applied.add(ruling);
            waiting = false;
            afterApplying.run();
        }
        return new Proposal(
                7,
                ruling.decision(),
                1,
                Map.of(),
                ruling.reason(),
                ruling.proposedBy(),
                ruling.proposedAt(),
                "APPROVED",
                ruling.approvedBy());
    }

    @Override
    public List<Depth> depths() {
        throw new UnsupportedOperationException();
    }

    @Override
    public Optional<Proposal> proposal(long id) {
        throw new UnsupportedOperationException();
    }
}
