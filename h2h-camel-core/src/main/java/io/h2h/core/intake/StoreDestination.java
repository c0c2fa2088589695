package io.h2h.core.intake;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.api.report.Status;
import io.h2h.api.step.PaymentEntry;
import io.h2h.api.step.PaymentGroup;
import io.h2h.core.step.FrozenGroup;
import io.h2h.host.config.Phase;
import io.h2h.host.step.FileScope;
import io.h2h.store.Transaction;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.MessageIdentity;
import io.h2h.store.file.StoredFile;
import io.h2h.store.key.DuplicateKeys;
import io.h2h.store.payment.PaymentTables;
import io.h2h.store.payment.StateMachine;
import io.h2h.store.payment.Tally;
import io.h2h.store.work.Claim;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;

/** Puts a file's payments and their duplicate keys into one transaction. */
final class StoreDestination implements Destination {
    private final Transaction tx;
    private final String partnerId;
    private final boolean screened;
    private final StateMachine payments;
    private final DuplicateKeys keys;
    private final BiConsumer<PaymentGroup, FrozenGroup> observer;

    StoreDestination(
            Transaction tx,
            Claim claim,
            FileScope scope,
            DuplicateKeys keys,
            BiConsumer<PaymentGroup, FrozenGroup> observer) {
        this.tx = tx;
        this.partnerId = scope.partner().id();
        this.screened = scope.profile().stepsOf(Phase.SCREENING).isEmpty();
        this.payments = new StateMachine(claim);
        this.keys = keys;
        this.observer = observer;
    }

    @Override
    public Runnable prepareKeys(List<PaymentEntry> entries) {
        return keys.prepare(entries);
    }

    @Override
    public void put(PaymentGroup group, FrozenGroup frozen) {
        payments.insert(tx, group.all().get(0).position(), frozen.payments(), frozen.verdicts(), screened);
        observer.accept(group, frozen);
    }

    /** Throws if the file as a whole repeats one of which anything was paid or may yet be. */
    void refuseRepeatedFile(UUID contentKey, MessageIdentity message) {
        for (StoredFile earlier : FileTable.lockSameAs(tx, partnerId, contentKey, message.id())) {
            Tally tally = PaymentTables.tally(tx, earlier.id());
            if (tally.status() != Status.RJCT) {
                String what = message.id().isEmpty()
                                || !message.id().equals(earlier.message().id())
                        ? "Its content"
                        : "Its message id " + Problem.quote(message.id());
                throw new GatewayException(
                        ErrorCode.IDEM_001,
                        what + " is that of file " + earlier.textId() + " "
                                + Problem.quote(earlier.arrival().name()) + ", whose status is " + tally
                                + ". Nothing was paid again.");
            }
        }
    }
}
