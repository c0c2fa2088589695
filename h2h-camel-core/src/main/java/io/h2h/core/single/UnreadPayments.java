package io.h2h.core.single;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.core.step.Host;
import io.h2h.host.channel.SinglePayment;
import io.h2h.host.config.Bank;
import io.h2h.store.file.StoredFile;
import io.h2h.store.payment.PaymentId;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The status of single payments that are stored, but whose file intake has yet to read or has rejected. */
public final class UnreadPayments {
    private static final Problem UNDER_WAY = new Problem(ErrorCode.SYS_005, "The payment is stored and under way.");

    private UnreadPayments() {}

    /** Empty unless the file is one of single payments, and has one at that position. */
    public static Optional<PaymentResult> find(Host host, StoredFile file, PaymentId id) {
        List<SinglePayment> payments = new ArrayList<>();
        if (file.holdsSinglePayments()) {
            SingleLines.read(file.content().open(host.database()), payments::add);
        }
        return payments.stream()
                .skip(id.position())
                .findFirst()
                .map(payment -> result(host, id, payment, file.arrival().receivedAt(), file.reason()));
    }

    static PaymentResult result(
            Host host, PaymentId id, SinglePayment payment, Instant receivedAt, @Nullable Problem rejection) {
        LocalDate receivedOn = LocalDate.ofInstant(
                receivedAt, host.config().bank().map(Bank::timeZone).orElse(ZoneOffset.UTC));
        return new PaymentResult(
                id.toString(),
                payment.toPayment(receivedOn),
                rejection == null ? Status.PDNG : Status.RJCT,
                rejection == null ? UNDER_WAY : rejection,
                "");
    }
}
