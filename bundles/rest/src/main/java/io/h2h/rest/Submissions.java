package io.h2h.rest;

import io.h2h.api.report.PaymentResult;
import io.h2h.host.channel.SinglePayment;
import io.h2h.host.channel.SinglePayments;
import io.h2h.host.http.Body;
import io.h2h.host.http.Caller;
import io.h2h.host.operator.CheckResult;
import io.h2h.host.partner.PartnerDesk;
import io.h2h.host.partner.Uploads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;

/** The operations that hand something in. */
final class Submissions {
    private static final int MAX_LISTED_PROBLEMS = 1000;

    private final Uploads uploads;
    private final SinglePayments payments;
    private final PartnerDesk desk;

    Submissions(Uploads uploads, SinglePayments payments, PartnerDesk desk) {
        this.uploads = uploads;
        this.payments = payments;
        this.desk = desk;
    }

    void upload(Call call) {
        String name = call.fileName();
        String key = call.idempotencyKey();
        Caller caller = call.caller();
        call.withFile(file -> {
            Uploads.Receipt receipt = uploads.accept(caller.channel(), name, key, caller.correlationId(), file);
            call.response().getHeaders().put(HttpHeader.LOCATION, RestApi.ROOT + "/files/" + receipt.fileId());
            call.answer(HttpStatus.ACCEPTED_202, Views.receipt(receipt));
        });
    }

    /** No thread waits: the outcome is written by whichever one completes it. */
    void pay(Call call) {
        String key = call.idempotencyKey();
        if (key == null) {
            throw Call.badRequest(
                    "A payment needs an Idempotency-Key, so that it can be sent again if the answer is lost.");
        }
        Caller caller = call.caller();
        call.failWith(call.body(SinglePayment.MAX_BYTES)
                .thenCompose(body -> payments.submit(caller.channel(), key, paymentIn(body), caller.correlationId())
                        .outcome())
                .thenAccept(result -> {
                    call.response().getHeaders().put(HttpHeader.LOCATION, RestApi.ROOT + "/payments/" + result.id());
                    call.answer(HttpStatus.OK_200, Views.payment(result));
                }));
    }

    void dryRun(Call call) {
        String name = call.fileName();
        Caller caller = call.caller();
        call.withFile(file -> {
            List<PaymentResult> listed = new ArrayList<>();
            AtomicLong problems = new AtomicLong();
            CheckResult result = desk.check(caller.channel(), name, true, file, payment -> {
                if (payment.reason() != null && problems.incrementAndGet() <= MAX_LISTED_PROBLEMS) {
                    listed.add(payment);
                }
            });
            // Payments are read before the signature is proven, and the file may be another partner's.
            call.answer(
                    HttpStatus.OK_200,
                    result.rejection() != null
                            ? Views.dryRun(new CheckResult(result.rejection(), 0, Map.of()), 0, List.of())
                            : Views.dryRun(result, problems.get(), listed));
        });
    }

    private static SinglePayment paymentIn(Body body) {
        try {
            return SinglePayment.fromJson(body.open().readNBytes((int) body.size()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
