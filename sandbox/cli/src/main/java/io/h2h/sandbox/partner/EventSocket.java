package io.h2h.sandbox.partner;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.sandbox.Json;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A partner's end of the WebSocket of status events. Its end is a last message of type {@code closed}, with a code. */
public final class EventSocket implements Closeable {
    private static final int READ_AHEAD = 1000;
    private static final int WAIT_MINUTES = 2;

    private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private final WebSocket socket;

    /** {@code after} is an event's id, or empty. */
    public EventSocket(String httpUrl, String token, String after) {
        socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .header("Authorization", "Bearer " + token)
                .buildAsync(
                        URI.create(httpUrl.replaceFirst("http", "ws") + "/api/v1/events?after=" + after), new Reader())
                .join();
    }

    public JsonNode next() throws IOException {
        try {
            String message = messages.poll(WAIT_MINUTES, TimeUnit.MINUTES);
            if (message == null) {
                throw new IOException("No event came in " + WAIT_MINUTES + " minutes");
            }
            socket.request(1);
            return Json.MAPPER.readTree(message);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    @Override
    public void close() {
        socket.abort();
    }

    private final class Reader implements WebSocket.Listener {
        private final StringBuilder partial = new StringBuilder();

        @Override
        public void onOpen(WebSocket opened) {
            opened.request(READ_AHEAD);
        }

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
            partial.append(text);
            if (last) {
                messages.add(partial.toString());
                partial.setLength(0);
            } else {
                from.request(1);
            }
            return CompletableFuture.completedFuture(true);
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
            end(code);
            return CompletableFuture.completedFuture(true);
        }

        @Override
        public void onError(WebSocket from, Throwable error) {
            end(1006);
        }

        private void end(int code) {
            messages.add("{\"type\":\"closed\",\"code\":" + code + "}");
        }
    }
}
