package io.h2h.core.single;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import io.h2h.api.GatewayException;
import io.h2h.host.channel.SinglePayment;
import io.h2h.host.channel.SinglePayments;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A single payment whose caller waits. */
@SuppressWarnings("ArrayRecordComponent") // Known by identity.
record Request(
        String key,
        byte[] line,
        HashCode digest,
        @Nullable String correlationId,
        SinglePayment payment,
        SinglePayments.Submission answers) {
    static Request of(String key, SinglePayment payment, @Nullable String correlationId) {
        byte[] line = SingleLines.line(key, payment);
        return new Request(
                key,
                line,
                Hashing.sha256().hashBytes(line),
                correlationId,
                payment,
                new SinglePayments.Submission(new CompletableFuture<>(), new CompletableFuture<>()));
    }

    void fail(GatewayException failure) {
        answers.stored().completeExceptionally(failure);
        answers.outcome().completeExceptionally(failure);
    }
}
