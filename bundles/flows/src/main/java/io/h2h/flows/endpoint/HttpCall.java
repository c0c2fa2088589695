package io.h2h.flows.endpoint;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.flows.content.Snapshots;
import io.h2h.flows.content.Values;
import io.h2h.flows.plan.Address;
import io.h2h.flows.plan.Limits;
import io.h2h.flows.run.Failures;
import io.h2h.flows.run.Leg;
import io.h2h.flows.state.FlowTables;
import io.h2h.host.config.Secrets;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.support.DefaultMessage;
import org.jspecify.annotations.Nullable;

/** Calls one address. An answer is recorded for its payment, and after a restart is given again with no call. */
final class HttpCall {
    private static final Duration POLL_PAUSE = Duration.ofMillis(250);
    private static final Set<Integer> NOTHING_YET = Set.of(202, 204, 404);
    private static final String NOTHING = "";

    private final Address.Http address;
    private final Supplier<HttpClient> client;
    private final Limits limits;
    private final String deed;

    HttpCall(Address.Http address, Supplier<HttpClient> client, Limits limits) {
        this.address = address;
        this.client = client;
        this.limits = limits;
        this.deed = "http " + FlowTables.hash(address.url().toString()).substring(0, 24);
    }

    void send(Exchange exchange) {
        Message message = exchange.getIn();
        String answer = Leg.of(exchange).once(deed, key -> {
            Object body = message.getBody();
            String method = Objects.toString(message.getHeader(Exchange.HTTP_METHOD), body == null ? "GET" : "POST");
            HttpRequest.Builder request = request(message, key);
            if (method.equals("GET") || body == null) {
                request.method(method, HttpRequest.BodyPublishers.noBody());
            } else {
                request.method(method, HttpRequest.BodyPublishers.ofByteArray(Values.bytes(body)))
                        .header("Content-Type", contentType(message, body));
            }
            return snapshot(call(request.build()), exchange);
        });
        Message received = Snapshots.restore(answer, exchange.getContext()).getIn();
        message.removeHeader(Exchange.CONTENT_TYPE);
        message.getHeaders().putAll(received.getHeaders());
        message.setBody(received.getBody());
    }

    /** Asks until there is something; null if the time passes first. */
    @Nullable
    Exchange poll(Exchange exchange, Duration timeout) {
        Leg leg = Leg.of(exchange);
        long deadline = System.nanoTime() + timeout.toNanos();
        String answer = leg.once("poll " + deed, key -> {
            while (true) {
                HttpResponse<byte[]> response =
                        call(request(exchange.getIn(), key).build());
                if (!NOTHING_YET.contains(response.statusCode())) {
                    return snapshot(response, exchange);
                }
                if (deadline - System.nanoTime() <= 0) {
                    return NOTHING;
                }
                Uninterruptibles.sleepUninterruptibly(POLL_PAUSE);
                leg.call().throwIfHalted();
            }
        });
        if (answer.isEmpty()) {
            return null;
        }
        Exchange received = Snapshots.restore(answer, exchange.getContext());
        Exchange result = exchange.copy();
        result.getIn().getHeaders().putAll(received.getIn().getHeaders());
        result.getIn().setBody(received.getIn().getBody());
        return result;
    }

    private HttpRequest.Builder request(Message message, String key) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address.url()).header("Idempotency-Key", key);
        message.getHeaders().forEach((name, value) -> {
            if (value != null && name.regionMatches(true, 0, "X-", 0, 2)) {
                request.header(name, value.toString());
            }
        });
        if (!address.host().token().isEmpty()) {
            request.header(
                    "Authorization", "Bearer " + Secrets.text(address.host().token()));
        }
        return request;
    }

    private HttpResponse<byte[]> call(HttpRequest request) {
        BoundedAnswer answer = new BoundedAnswer(limits.bodyBytes());
        Future<HttpResponse<byte[]>> response = client.get().sendAsync(request, head -> answer);
        try {
            return requireNonNull(
                    Uninterruptibles.getUninterruptibly(response, address.host().timeout()));
        } catch (ExecutionException e) {
            throw Failures.find(e, GatewayException.class)
                    .orElseGet(() -> failure(ErrorCode.SYS_010, "cannot be reached", e.getCause()));
        } catch (TimeoutException e) {
            response.cancel(true);
            throw failure(
                    ErrorCode.SYS_010,
                    "gave no answer in " + address.host().timeout().toMillis() + " ms",
                    e);
        }
    }

    private String snapshot(HttpResponse<byte[]> response, Exchange exchange) {
        int status = response.statusCode();
        if (status / 100 != 2) {
            boolean mayPass = status >= 500 || status == 408 || status == 429;
            throw failure(mayPass ? ErrorCode.SYS_010 : ErrorCode.SYS_009, "answered with status " + status, null);
        }
        String type = response.headers().firstValue("Content-Type").orElse("application/octet-stream");
        Message message = new DefaultMessage(exchange.getContext());
        message.setHeader(Exchange.HTTP_RESPONSE_CODE, status);
        byte[] body = response.body();
        if (body.length > 0 && type.matches("(?i)application/(.+\\+)?json\\s*(;.*)?")) {
            message.setBody(Values.fromJson(Values.text(body)));
        } else if (body.length > 0) {
            message.setHeader(Exchange.CONTENT_TYPE, type);
            message.setBody(type.startsWith("text/") ? Values.text(body) : body);
        }
        return Snapshots.of(message, limits);
    }

    private static String contentType(Message message, Object body) {
        if (body instanceof String || Values.isBinary(body)) {
            return Objects.toString(
                    message.getHeader(Exchange.CONTENT_TYPE),
                    body instanceof String ? "text/plain; charset=utf-8" : "application/octet-stream");
        }
        return "application/json";
    }

    /** Partners may read why their file waits, so the address is only in the cause. A flow catches it as an IOException. */
    private GatewayException failure(ErrorCode code, String what, @Nullable Throwable cause) {
        return new GatewayException(
                code, "A service " + what + ".", new IOException(address.host().base() + " " + what, cause));
    }
}
