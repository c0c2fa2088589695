package io.h2h.core.partner;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.host.operator.Cancellations;
import io.h2h.host.operator.FileState;
import io.h2h.host.operator.ThisNode;
import io.h2h.host.partner.Cancellation;
import io.h2h.host.partner.CancellationDesk;
import io.h2h.store.Database;
import io.h2h.store.Transaction;
import io.h2h.store.file.AuditTrail;
import io.h2h.store.file.FileIds;
import io.h2h.store.file.FileTable;
import io.h2h.store.payment.Cancelling;
import io.h2h.store.payment.OpenPayments;
import io.h2h.store.payment.PaymentId;
import io.h2h.store.payment.Settlement;
import io.h2h.store.posting.DatabaseIdentity;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Cancels for partners and operators. One transaction holds the whole of a request and its audit event. */
@Component(service = {Cancellations.class, CancellationDesk.class})
public final class Canceller implements Cancellations, CancellationDesk {
    private static final int MAX_REASON_CHARS = 500;

    private final Database database;
    private final ThisNode node;
    private final boolean synchronousStandby;

    /** Who asks, for which partners they may, what the partner is told, and what the audit trail adds. */
    private record Asker(String actor, Predicate<String> speaksFor, String sentence, String reason) {
        static Asker partner(String id) {
            return new Asker("partner " + id, id::equals, "You cancelled it.", "");
        }
    }

    @Activate
    public Canceller(BundleContext context, @Reference Database database, @Reference ThisNode node) {
        this(database, node, Boolean.parseBoolean(context.getProperty("h2h.synchronousStandby")));
    }

    public Canceller(Database database, ThisNode node, boolean synchronousStandby) {
        this.database = database;
        this.node = node;
        this.synchronousStandby = synchronousStandby;
    }

    @Override
    public Cancellation cancel(String id, String reason, String actor) {
        if (reason.length() > MAX_REASON_CHARS) {
            throw new IllegalArgumentException("A reason has at most " + MAX_REASON_CHARS + " characters.");
        }
        Asker operator = new Asker(actor, partner -> true, "The bank cancelled it.", reason);
        return payment(id, operator)
                .or(() -> file(id, operator))
                .orElseThrow(
                        () -> new IllegalArgumentException("There is no payment or file " + Problem.quote(id) + "."));
    }

    @Override
    public Optional<Cancellation> cancelPayment(String partnerId, String paymentId) {
        return Discretion.guard(() -> payment(paymentId, Asker.partner(partnerId)));
    }

    @Override
    public Optional<Cancellation> cancelFile(String partnerId, String fileId) {
        return Discretion.guard(() -> file(fileId, Asker.partner(partnerId)));
    }

    private Optional<Cancellation> payment(String text, Asker asker) {
        return PaymentId.parse(text)
                .flatMap(id -> database.call(tx -> OpenPayments.groupOf(tx, id)
                        .filter(group -> asker.speaksFor().test(group.partnerId()))
                        .map(group -> carryOut(
                                tx,
                                id.fileId(),
                                asker,
                                "payment " + id,
                                in -> in.ofPayment(group.first(), id.position())))));
    }

    private Optional<Cancellation> file(String text, Asker asker) {
        return FileIds.parse(text)
                .flatMap(id -> database.call(tx -> FileTable.find(tx, id)
                        .filter(file -> asker.speaksFor().test(file.arrival().partnerId()))
                        .map(file -> {
                            if (file.state() == FileState.RECEIVED) {
                                throw new GatewayException(
                                        ErrorCode.SYS_005,
                                        "Nothing was cancelled, so ask again shortly. The file is stored, but has not been read yet.");
                            }
                            return carryOut(tx, id, asker, "the whole file", Cancelling::ofFile);
                        })));
    }

    private Cancellation carryOut(
            Transaction tx, long fileId, Asker asker, String what, Function<Cancelling, Cancellation> request) {
        if (DatabaseIdentity.doubt(tx, synchronousStandby).isPresent()) {
            throw new GatewayException(ErrorCode.FIN_010, Settlement.UNTRUSTED);
        }
        Cancellation outcome = request.apply(new Cancelling(tx, fileId, node.id(), asker.sentence()));
        if (outcome.cancelled() > 0) {
            String detail = what + ". " + outcome.sentence() + " " + asker.reason();
            AuditTrail.add(tx, fileId, List.of(node.action(asker.actor(), "PAYMENTS_CANCELLED", detail.strip())));
        }
        return outcome;
    }
}
