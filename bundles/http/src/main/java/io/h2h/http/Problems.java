package io.h2h.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Throwables;
import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Headers;
import io.h2h.host.http.HttpRefusal;
import java.util.concurrent.CompletionException;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Failures as RFC 9457 problems, Jetty's own among them. */
final class Problems implements Request.Handler {
    private static final Logger LOG = LoggerFactory.getLogger(Problems.class);

    /** For what Jetty refuses by itself, such as a malformed request. */
    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        int status = response.getStatus();
        Object message =
                status < HttpStatus.INTERNAL_SERVER_ERROR_500 ? request.getAttribute(ErrorHandler.ERROR_MESSAGE) : null;
        write(
                response,
                callback,
                status,
                requireNonNullElse(message, HttpStatus.getMessage(status)).toString(),
                null);
        return true;
    }

    static void answer(Response response, Callback callback, Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        if (response.isCommitted()) {
            callback.failed(cause);
        } else if (cause instanceof HttpRefusal refusal) {
            write(response, callback, refusal.status(), String.valueOf(refusal.getMessage()), null);
        } else if (cause instanceof GatewayException named) {
            ErrorCode code = named.problem().code();
            // The detail of a passing failure is about the bank's insides.
            String detail = code.retryable()
                    ? code.meaning() + ". Send the request again shortly, under the same key."
                    : named.problem().sentence();
            write(response, callback, statusOf(code), detail, code);
        } else if (cause instanceof HttpException malformed) {
            write(response, callback, malformed.getCode(), "The request is malformed.", null);
        } else {
            LOG.warn(
                    "Request {} failed: {}",
                    response.getHeaders().get(Headers.CORRELATION_ID),
                    Accounts.maskAll(Throwables.getStackTraceAsString(cause)));
            write(
                    response,
                    callback,
                    HttpStatus.INTERNAL_SERVER_ERROR_500,
                    "The gateway failed. Send the request again, under the same key.",
                    null);
        }
    }

    private static int statusOf(ErrorCode code) {
        return switch (code) {
            case FILE_001 -> HttpStatus.BAD_REQUEST_400;
            case FILE_005 -> HttpStatus.PAYLOAD_TOO_LARGE_413;
            case SEC_008, SEC_010 -> HttpStatus.FORBIDDEN_403;
            default -> code.retryable() ? HttpStatus.SERVICE_UNAVAILABLE_503 : HttpStatus.UNPROCESSABLE_ENTITY_422;
        };
    }

    private static void write(
            Response response, Callback callback, int status, String detail, @Nullable ErrorCode code) {
        HttpFields.Mutable headers = response.getHeaders();
        ObjectNode problem = JsonNodeFactory.instance
                .objectNode()
                .put("type", "about:blank")
                .put("title", HttpStatus.getMessage(status))
                .put("status", status)
                .put("detail", detail);
        if (code != null) {
            problem.put("code", code.name()).put("isoReason", code.isoReason());
        }
        if (headers.contains(Headers.CORRELATION_ID)) {
            problem.put("correlationId", headers.get(Headers.CORRELATION_ID));
        }
        if (status == HttpStatus.TOO_MANY_REQUESTS_429 || status == HttpStatus.SERVICE_UNAVAILABLE_503) {
            headers.put(HttpHeader.RETRY_AFTER, "1");
        }
        if (status == HttpStatus.UNAUTHORIZED_401 && !headers.contains(HttpHeader.WWW_AUTHENTICATE)) {
            headers.put(HttpHeader.WWW_AUTHENTICATE, "Bearer realm=\"h2h\"");
        }
        response.setStatus(status);
        headers.remove(HttpHeader.CONTENT_LENGTH);
        headers.put(HttpHeader.CONTENT_TYPE, "application/problem+json");
        // A connection with an unread body ends, and the client must not try it again.
        if (!response.getRequest().consumeAvailable()) {
            headers.put(HttpHeader.CONNECTION, "close");
        }
        Content.Sink.write(response, true, problem + "\n", callback);
    }
}
