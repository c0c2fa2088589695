package io.h2h.core.single;

import static java.util.Objects.requireNonNull;

import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.core.intake.FileReception;
import io.h2h.core.step.Host;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.config.IntegrationProfile;
import io.h2h.store.Transaction;
import io.h2h.store.file.Arrival;
import io.h2h.store.file.FileTable;
import io.h2h.store.file.MessageIdentity;
import io.h2h.store.file.SinglePaymentTable;
import io.h2h.store.file.SinglePaymentTable.Use;
import io.h2h.store.payment.PaymentId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * Requests that are committed.
 *
 * @param newFile holds those whose keys were new
 * @param payments what each request stands for: a payment of that file, or of an earlier one
 */
record SingleFile(Optional<Long> newFile, Map<Request, PaymentId> payments) {
    /** Tells each caller that its payment is stored, or that its key stands for another. */
    static SingleFile store(Host host, ChannelConfig channel, IntegrationProfile profile, List<Request> requests)
            throws IOException {
        Map<String, Use> uses = new HashMap<>();
        Optional<Long> newFile = host.database().call(tx -> {
            SinglePaymentTable.lock(
                            tx,
                            channel.partnerId(),
                            requests.stream().map(Request::key).toList())
                    .forEach(use -> uses.put(use.key(), use));
            Set<String> keys = new HashSet<>(uses.keySet());
            List<Request> fresh =
                    requests.stream().filter(request -> keys.add(request.key())).toList();
            if (fresh.isEmpty()) {
                return Optional.empty();
            }
            long id = addFile(host, tx, channel, profile, fresh);
            List<Use> added = new ArrayList<>();
            fresh.forEach(request -> added.add(new Use(
                    request.key(), request.digest(), new PaymentId(id, added.size()), request.correlationId())));
            SinglePaymentTable.add(tx, channel.partnerId(), added);
            added.forEach(use -> uses.put(use.key(), use));
            return Optional.of(id);
        });
        Map<Request, PaymentId> payments = new HashMap<>();
        for (Request request : requests) {
            Use use = requireNonNull(uses.get(request.key()));
            if (use.digest().equals(request.digest())) {
                payments.put(request, use.payment());
                request.answers().stored().complete(use.payment().toString());
            } else {
                request.fail(new GatewayException(
                        ErrorCode.IDEM_004,
                        "The key " + Problem.quote(request.key()) + " stands for another payment, " + use.payment()
                                + "."));
            }
        }
        return new SingleFile(newFile, payments);
    }

    private static long addFile(
            Host host, Transaction tx, ChannelConfig channel, IntegrationProfile profile, List<Request> requests)
            throws IOException {
        String unique = UUID.randomUUID().toString();
        Arrival arrival = new Arrival(
                channel.partnerId(),
                channel.name(),
                channel.messageType(),
                unique,
                "single-payments",
                unique,
                host.clock().instant());
        long id = FileReception.add(host, tx, arrival, profile.id(), out -> {
            for (Request request : requests) {
                out.write(request.line());
                out.write('\n');
            }
        });
        FileTable.identify(tx, id, MessageIdentity.SINGLE_PAYMENTS);
        return id;
    }
}
