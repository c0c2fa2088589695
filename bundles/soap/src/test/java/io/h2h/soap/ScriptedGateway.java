package io.h2h.soap;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.reflect.Reflection;
import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Status;
import io.h2h.host.channel.SinglePayment;
import io.h2h.host.channel.SinglePayments;
import io.h2h.host.config.ChannelConfig;
import io.h2h.host.http.Body;
import io.h2h.host.http.Caller;
import io.h2h.host.operator.FileState;
import io.h2h.host.partner.FileStatus;
import io.h2h.host.partner.Page;
import io.h2h.host.partner.PartnerDesk;
import io.h2h.host.partner.Uploads;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;

/** The handler on a real Jetty, before a host that keeps what it is given and rejects every payment. */
final class ScriptedGateway extends Handler.Abstract implements Uploads, SinglePayments {
    final Server server = new Server(new InetSocketAddress("127.0.0.1", 0));
    /** By key. */
    final Map<String, byte[]> files = new ConcurrentHashMap<>();

    volatile PaymentResult payment;
    volatile RuntimeException outage;

    private final SoapHandler soap = new SoapHandler(
            Reflection.newProxy(PartnerDesk.class, (proxy, method, given) -> ask(method.getName(), given[1])),
            this,
            this);

    private record Acme(Request request) implements Caller, Body {
        @Override
        public ChannelConfig channel() {
            return new ChannelConfig("ACME", "api", CHANNEL_TYPE, true, "PAYMENT", Settings.NONE);
        }

        @Override
        public String correlationId() {
            return "c";
        }

        @Override
        public boolean stillAdmitted() {
            return true;
        }

        @Override
        public CompletableFuture<Body> body(long maxBytes) {
            return completedFuture(this);
        }

        @Override
        public Executor queries() {
            return Runnable::run;
        }

        @Override
        public Executor transfers() {
            return Runnable::run;
        }

        @Override
        public long size() {
            return request.getLength();
        }

        @Override
        public InputStream open() {
            return Request.asInputStream(request);
        }
    }

    ScriptedGateway() {
        server.setHandler(this);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        request.setAttribute(Caller.ATTRIBUTE, new Acme(request));
        return soap.handle(request, response, callback);
    }

    @Override
    public Receipt accept(ChannelConfig channel, String name, String key, String correlationId, InputStream content)
            throws IOException {
        files.put(String.valueOf(key), content.readAllBytes());
        return new Receipt("F1", name, correlationId);
    }

    @Override
    public Submission submit(ChannelConfig channel, String key, SinglePayment single, String correlationId) {
        payment = new PaymentResult(
                "F1-1", single.toPayment(LocalDate.EPOCH), Status.RJCT, new Problem(ErrorCode.FIN_001, "No."), "");
        return new Submission(completedFuture(payment.id()), completedFuture(payment));
    }

    private Optional<?> ask(String question, Object id) {
        if (outage != null) {
            throw outage;
        }
        if (!id.toString().startsWith("F1")) {
            return Optional.empty();
        }
        return Optional.of(
                switch (question) {
                    case "payment" -> payment;
                    case "payments" -> new Page<>(List.of(payment), "1");
                    default ->
                        new FileStatus(
                                "F1",
                                "a\uFFFF",
                                "M1",
                                "c",
                                Instant.EPOCH,
                                FileState.COMPLETED,
                                Status.RJCT,
                                Map.of(Status.RJCT, 2L),
                                null);
                });
    }
}
