package io.h2h.review;

import com.google.common.base.Suppliers;
import io.h2h.api.Problem;
import io.h2h.api.banking.CoreBankingIntegration;
import io.h2h.host.operator.Reviews.Finding;
import io.h2h.host.operator.Reviews.Result;
import io.h2h.host.operator.ThisNode;
import io.h2h.host.operator.Trace;
import io.h2h.host.step.CoreProviders;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.Doubt;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.OpenPayments.Group;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.Settlement;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What this bundle's parts share: the database, the node, the providers, and the one way to change payments. */
final class Desk {
    private static final Set<Result> CHANGES =
            EnumSet.of(Result.POSTED, Result.NOT_POSTED, Result.RELEASED, Result.REJECTED);

    private final Supplier<Database> database;
    private final ThisNode node;
    private final CoreProviders providers;
    private final boolean synchronousStandby;

    Desk(Database database, ThisNode node, CoreProviders providers, boolean synchronousStandby) {
        // At first use, and again if that fails: a database that is down must not keep the bundle from starting.
        this.database = Suppliers.memoize(() -> {
            database.migrate("review", Desk.class, "V1__review.sql", "V2__one_queue.sql");
            return database;
        });
        this.node = node;
        this.providers = providers;
        this.synchronousStandby = synchronousStandby;
    }

    Database database() {
        return database.get();
    }

    CoreProviders providers() {
        return providers;
    }

    boolean synchronousStandby() {
        return synchronousStandby;
    }

    Duration longestProcessing(Group group, Doubt doubt) {
        return providers.call(doubt.provider(), group.partnerId(), CoreBankingIntegration::longestProcessingTime);
    }

    /** With no actor, it is the gateway's own doing. */
    void audit(Transaction tx, long fileId, @Nullable String actor, String event, String detail) {
        Trace.Event happened = actor == null ? node.event(event, detail) : node.action(actor, event, detail);
        AuditTrail.add(tx, fileId, List.of(happened));
    }

    Settlement lock(Transaction tx, Group group) {
        return new Settlement(tx, group, node.id(), synchronousStandby);
    }

    /** Changes one group and audits that, in one transaction. */
    List<Finding> settle(
            Group group, @Nullable String actor, String ground, Function<Settlement, List<Finding>> changes) {
        return database().call(tx -> settle(tx, group, actor, ground, changes));
    }

    List<Finding> settle(
            Transaction tx,
            Group group,
            @Nullable String actor,
            String ground,
            Function<Settlement, List<Finding>> changes) {
        Settlement settlement = lock(tx, group);
        List<Finding> findings = changes.apply(settlement);
        settlement.save();
        for (Result result : CHANGES) {
            String ids = findings.stream()
                    .filter(finding -> finding.result() == result)
                    .map(Finding::paymentId)
                    .collect(Collectors.joining(" "));
            if (!ids.isEmpty()) {
                audit(tx, group.fileId(), actor, "PAYMENTS_SETTLED", result + ", on " + ground + ": " + ids);
            }
        }
        return findings;
    }

    /** Visits the groups that have a payment in a state, in one file or in all, for as long as the visitor says true. */
    void visitGroups(PaymentState state, @Nullable Long fileId, Predicate<Group> visitor) {
        Optional<Group> group = database().call(tx -> OpenPayments.nextGroup(tx, state, fileId, null));
        while (group.isPresent() && visitor.test(group.get())) {
            Group last = group.get();
            group = database().call(tx -> OpenPayments.nextGroup(tx, state, fileId, last));
        }
    }

    static Finding finding(PaymentId id, Optional<String> refusal, Result result, String detail) {
        return new Finding(id.toString(), refusal.isPresent() ? Result.UNCHANGED : result, refusal.orElse(detail));
    }

    static Finding unchanged(PaymentId id, String why) {
        return new Finding(id.toString(), Result.UNCHANGED, why);
    }

    static StoredFile file(Transaction tx, String id) {
        return FileIds.parse(id)
                .flatMap(number -> FileTable.find(tx, number))
                .orElseThrow(() -> new IllegalArgumentException("There is no file " + Problem.quote(id) + "."));
    }
}
