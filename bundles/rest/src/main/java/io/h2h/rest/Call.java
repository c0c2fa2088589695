package io.h2h.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.api.Problem;
import io.h2h.host.channel.DetachedSignatures;
import io.h2h.host.channel.Reception;
import io.h2h.host.http.Body;
import io.h2h.host.http.Caller;
import io.h2h.host.http.HttpRefusal;
import io.h2h.host.partner.Page;
import io.h2h.host.partner.Uploads;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Fields;
import org.jspecify.annotations.Nullable;

/**
 * One request to one operation.
 *
 * @param id what stood in the path for the operation's placeholder; empty if it has none
 */
record Call(Request request, Response response, Callback callback, Caller caller, String id, Fields query) {
    private static final String SIGNATURE = "X-Detached-Signature";
    private static final String KEY = "Idempotency-Key";

    /** Work that blocks, and ends by answering. */
    @FunctionalInterface
    interface Work {
        void run() throws IOException;
    }

    @FunctionalInterface
    interface FileWork {
        void run(InputStream file) throws IOException;
    }

    String partnerId() {
        return caller.channel().partnerId();
    }

    String fileName() {
        String name = query.getValue("name");
        if (name == null || name.isBlank() || name.length() > Uploads.MAX_NAME_CHARS) {
            throw badRequest("Give the file's name, in up to " + Uploads.MAX_NAME_CHARS
                    + " characters, as ?name=payroll.xml.pgp.");
        }
        return name;
    }

    @Nullable
    String idempotencyKey() {
        List<String> keys = request.getHeaders().getValuesList(KEY);
        if (keys.isEmpty()) {
            return null;
        }
        if (keys.size() > 1 || keys.get(0).isBlank() || keys.get(0).length() > Uploads.MAX_KEY_CHARS) {
            throw badRequest("Send one " + KEY + ", of 1 to " + Uploads.MAX_KEY_CHARS + " characters.");
        }
        return keys.get(0);
    }

    /** Puts the detached signature, if the request has one, in front of a file. */
    private UnaryOperator<InputStream> signer() {
        String text = request.getHeaders().get(SIGNATURE);
        if (text == null) {
            return UnaryOperator.identity();
        }
        try {
            byte[] signature = Base64.getDecoder().decode(text);
            return signature.length == 0 ? UnaryOperator.identity() : file -> DetachedSignatures.join(signature, file);
        } catch (IllegalArgumentException e) {
            throw badRequest(SIGNATURE + " must be the signature's file in Base64, on one line.");
        }
    }

    @Nullable
    String after() {
        return query.getValue("after");
    }

    int limit() {
        String text = query.getValue("limit");
        if (text == null) {
            return Page.DEFAULT_ITEMS;
        }
        if (!text.matches("[1-9][0-9]{0,3}") || Integer.parseInt(text) > Page.MAX_ITEMS) {
            throw badRequest(
                    "limit must be a number from 1 to " + Page.MAX_ITEMS + ", not " + Problem.quote(text) + ".");
        }
        return Integer.parseInt(text);
    }

    /** A body that is the thing itself. A form or a compressed one would be stored, only to be rejected obscurely. */
    CompletableFuture<Body> body(long maxBytes) {
        HttpFields headers = request.getHeaders();
        boolean isForm = requireNonNullElse(headers.get(HttpHeader.CONTENT_TYPE), "")
                .toLowerCase(Locale.ROOT)
                .startsWith("multipart/");
        if (isForm
                || !requireNonNullElse(headers.get(HttpHeader.CONTENT_ENCODING), "identity")
                        .equalsIgnoreCase("identity")) {
            throw new HttpRefusal(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE_415,
                    "Send the bytes themselves, as curl --data-binary does, with no form and no Content-Encoding.");
        }
        return caller.body(maxBytes);
    }

    /** Once the whole body has come, on a thread for transfers. */
    void withFile(FileWork work) {
        UnaryOperator<InputStream> signer = signer();
        failWith(body(Reception.MAX_FILE_BYTES)
                .thenAccept(body -> block(caller.transfers(), () -> work.run(signer.apply(body.open())))));
    }

    void answer(int status, JsonNode json) {
        response.setStatus(status);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
        Content.Sink.write(response, true, json + "\n", callback);
    }

    void block(Executor lane, Work work) {
        failWith(CompletableFuture.runAsync(
                () -> {
                    try {
                        work.run();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                lane));
    }

    /** Answers with the failure of the last step, if it has one. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left that could fail.
    void failWith(CompletableFuture<?> last) {
        last.whenComplete((unused, failure) -> {
            if (failure != null) {
                callback.failed(failure);
            }
        });
    }

    static HttpRefusal badRequest(String sentence) {
        return new HttpRefusal(HttpStatus.BAD_REQUEST_400, sentence);
    }
}
