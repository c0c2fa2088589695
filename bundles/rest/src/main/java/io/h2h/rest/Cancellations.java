package io.h2h.rest;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.h2h.host.http.HttpRefusal;
import io.h2h.host.partner.Cancellation;
import io.h2h.host.partner.CancellationDesk;
import org.eclipse.jetty.http.HttpStatus;

/** The operations that take payments back. A repeated request gets the same answer. */
final class Cancellations {
    private final CancellationDesk desk;

    Cancellations(CancellationDesk desk) {
        this.desk = desk;
    }

    void payment(Call call) {
        call.block(call.caller().queries(), () -> {
            Cancellation outcome =
                    desk.cancelPayment(call.partnerId(), call.id()).orElseThrow(() -> Inquiries.unknown("payment"));
            if (outcome.tooLate() > 0) {
                throw new HttpRefusal(HttpStatus.CONFLICT_409, "The payment has been sent, and cannot be cancelled.");
            }
            answer(call, outcome);
        });
    }

    void file(Call call) {
        call.block(
                call.caller().queries(),
                () -> answer(
                        call,
                        desk.cancelFile(call.partnerId(), call.id()).orElseThrow(() -> Inquiries.unknown("file"))));
    }

    private static void answer(Call call, Cancellation outcome) {
        call.answer(
                HttpStatus.OK_200,
                JsonNodeFactory.instance
                        .objectNode()
                        .put("cancelled", outcome.cancelled() + outcome.cancelledBefore())
                        .put("rejected", outcome.rejected())
                        .put("tooLate", outcome.tooLate()));
    }
}
