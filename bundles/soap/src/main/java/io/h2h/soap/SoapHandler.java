package io.h2h.soap;

import com.google.common.base.Throwables;
import io.h2h.api.Accounts;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.host.channel.Reception;
import io.h2h.host.channel.SinglePayments;
import io.h2h.host.http.Body;
import io.h2h.host.http.Caller;
import io.h2h.host.http.HttpPaths;
import io.h2h.host.http.HttpRefusal;
import io.h2h.host.partner.PartnerDesk;
import io.h2h.host.partner.Uploads;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.RejectedExecutionException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.MimeTypes;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** SOAP 1.1 over HTTP. What the listener refuses, such as a bad token or too large a body, stays an HTTP error. */
@Component(service = Request.Handler.class, property = HttpPaths.PATH + "=" + SoapHandler.PATH)
public final class SoapHandler implements Request.Handler {
    static final String PATH = "/soap/v1";

    private static final Logger LOG = LoggerFactory.getLogger(SoapHandler.class);
    /** Room for base64 in lines. */
    private static final long MAX_BODY_BYTES = Reception.MAX_FILE_BYTES * 3 / 2;

    private final Operations operations;

    @Activate
    public SoapHandler(@Reference PartnerDesk desk, @Reference Uploads uploads, @Reference SinglePayments singles) {
        operations = new Operations(desk, uploads, singles);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        if (!Request.getPathInContext(request).equals(PATH)) {
            return false;
        }
        if (HttpMethod.GET.is(request.getMethod())) {
            return new WsdlHandler().handle(request, response, callback);
        }
        if (!HttpMethod.POST.is(request.getMethod())) {
            response.getHeaders().put(HttpHeader.ALLOW, "GET, POST");
            throw new HttpRefusal(HttpStatus.METHOD_NOT_ALLOWED_405, "POST a SOAP envelope, or GET the WSDL.");
        }
        String type = request.getHeaders().get(HttpHeader.CONTENT_TYPE);
        if (type != null && type.regionMatches(true, 0, "multipart/", 0, "multipart/".length())) {
            throw new HttpRefusal(HttpStatus.UNSUPPORTED_MEDIA_TYPE_415, "Switch MTOM off, and send text/xml.");
        }
        String charset = type == null ? null : MimeTypes.getCharsetFromContentType(type);
        String key = request.getHeaders().get("Idempotency-Key");
        Caller caller = (Caller) request.getAttribute(Caller.ATTRIBUTE);
        caller.body(MAX_BODY_BYTES)
                .thenCompose(body -> CompletableFuture.completedFuture(body)
                        .thenComposeAsync(whole -> answer(caller, whole, charset, key), caller.queries())
                        .handle((answer, failure) -> {
                            response.setStatus(
                                    failure == null ? HttpStatus.OK_200 : HttpStatus.INTERNAL_SERVER_ERROR_500);
                            return failure == null ? answer : faultFor(failure);
                        }))
                .thenAccept(answer -> send(answer.toBytes(), response, callback))
                .exceptionally(failure -> {
                    callback.failed(failure);
                    return null;
                });
        return true;
    }

    static void send(byte[] xml, Response response, Callback callback) {
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/xml; charset=utf-8");
        response.write(true, ByteBuffer.wrap(xml), callback);
    }

    private CompletableFuture<Answer> answer(Caller caller, Body body, @Nullable String charset, @Nullable String key) {
        try {
            return operations.answer(caller, new Envelope(body.open(), charset), key);
        } catch (IOException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private static Answer faultFor(Throwable thrown) {
        Throwable failure = thrown instanceof CompletionException ? thrown.getCause() : thrown;
        if (failure instanceof Fault fault) {
            return Answer.fault(fault);
        }
        if (failure instanceof RejectedExecutionException || failure instanceof HttpRefusal) {
            return Answer.fault(new Problem(ErrorCode.SYS_007, "Too many of your requests are under way."));
        }
        if (failure instanceof GatewayException named) {
            ErrorCode code = named.problem().code();
            return Answer.fault(code.retryable() ? new Problem(code, code.meaning() + ".") : named.problem());
        }
        LOG.error("A SOAP request failed: {}", Accounts.maskAll(Throwables.getStackTraceAsString(thrown)));
        return Answer.fault(new Problem(ErrorCode.SYS_002, "The gateway failed."));
    }
}
