package io.h2h.core.posting;

import static java.util.Objects.requireNonNull;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.host.step.FileScope;
import io.h2h.host.step.PaymentGate;
import io.h2h.store.payment.Change;
import io.h2h.store.payment.PaymentState;
import io.h2h.store.payment.StoredPayment;
import io.h2h.store.work.Wait;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sorts unsent payments into those that are due and those that must wait, and knows when to look again. */
final class Deferrals {
    /** A long wait is cut into days, so that a clock that was wrong is soon made up for. */
    private static final Duration LONGEST_WAIT = Duration.ofDays(1);

    private static final Duration CLEARING_RECHECK = Duration.ofMinutes(10);
    private static final Problem NO_CLEARING =
            new Problem(ErrorCode.FIN_008, "Payments to other banks cannot be sent yet.");

    private final PaymentGate gate;
    private final Clock bankClock;
    private final boolean clearingAvailable;
    private final LocalDate today;
    private @Nullable LocalDate earliest;
    private boolean anyAwaitsClearing;

    Deferrals(FileScope scope, Clock clock, boolean clearingAvailable) {
        this.gate = new PaymentGate(scope);
        this.bankClock = clock.withZone(scope.bank().timeZone());
        this.clearingAvailable = clearingAvailable;
        this.today = LocalDate.now(bankClock);
    }

    /** Null when the payment is due, and the partner may still debit the account. */
    @Nullable
    Change defer(int index, StoredPayment stored) {
        LocalDate date = stored.payment().valueDate();
        if (date.isAfter(today)) {
            if (earliest == null || date.isBefore(earliest)) {
                earliest = date;
            }
            LocalDate asked = stored.submitted().valueDate();
            Problem why = date.equals(asked)
                    ? scheduledFor(date)
                    : new Problem(ErrorCode.VAL_023, "It will be paid on " + date + ", not on " + asked + ".");
            return new Change(index, PaymentState.SCHEDULED, why, "");
        }
        Problem noRight = gate.checkRight(stored.payment());
        if (noRight != null) {
            return new Change(index, PaymentState.REJECTED, noRight, "");
        }
        if (!clearingAvailable && !requireNonNull(stored.routing()).ownBank()) {
            anyAwaitsClearing = true;
            return new Change(index, PaymentState.AWAITING_CLEARING, NO_CLEARING, "");
        }
        return null;
    }

    /** Empty when nothing was deferred. */
    Optional<Wait> nextLook() {
        if (anyAwaitsClearing) {
            return Optional.of(Wait.of(Wait.Kind.PLANNED, CLEARING_RECHECK, NO_CLEARING));
        }
        return Optional.ofNullable(earliest).map(date -> {
            Duration until = Duration.between(
                    bankClock.instant(), date.atStartOfDay(bankClock.getZone()).toInstant());
            return Wait.of(Wait.Kind.PLANNED, Collections.min(List.of(until, LONGEST_WAIT)), scheduledFor(date));
        });
    }

    private static Problem scheduledFor(LocalDate date) {
        return new Problem(ErrorCode.VAL_017, "It will be paid on " + date + ".");
    }
}
