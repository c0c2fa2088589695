package io.h2h.camunda;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Ascii;
import io.h2h.host.config.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The engine's REST API. A call that fails may still have taken effect. */
final class Engine {
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final int MAX_REPLY_BYTES = 4 << 20;
    private static final int MAX_QUOTED_CHARS = 300;

    private final ObjectMapper json = new ObjectMapper();
    private final CamundaSettings settings;

    Engine(CamundaSettings settings) {
        this.settings = settings;
    }

    /** The value is encoded. */
    static String path(String before, String value) {
        return before + URLEncoder.encode(value, UTF_8);
    }

    JsonNode get(String path) throws IOException {
        return send("GET", path, "", new byte[0]);
    }

    JsonNode post(String path, Map<String, ?> body) throws IOException {
        return send("POST", path, "application/json", json.writeValueAsBytes(body));
    }

    void delete(String path) throws IOException {
        send("DELETE", path, "", new byte[0]);
    }

    /** Deploying the same text again adds no version. */
    void deploy(String fileName, String bpmn) throws IOException {
        String boundary = UUID.randomUUID().toString();
        String field = "--" + boundary + "\r\nContent-Disposition: form-data; name=";
        String form = field + "\"deployment-name\"\r\n\r\nh2h\r\n"
                + field + "\"enable-duplicate-filtering\"\r\n\r\ntrue\r\n"
                + field + "\"data\"; filename=\"" + fileName + "\"\r\n\r\n" + bpmn + "\r\n--" + boundary + "--\r\n";
        send("POST", "/deployment/create", "multipart/form-data; boundary=" + boundary, form.getBytes(UTF_8));
    }

    private JsonNode send(String method, String path, String type, byte[] body) throws IOException {
        HttpURLConnection call =
                (HttpURLConnection) URI.create(settings.url() + path).toURL().openConnection();
        call.setRequestMethod(method);
        call.setConnectTimeout(TIMEOUT_MILLIS);
        call.setReadTimeout(TIMEOUT_MILLIS);
        call.setInstanceFollowRedirects(false);
        call.setRequestProperty("Accept", "application/json");
        if (!settings.user().isEmpty()) {
            String login = settings.user() + ":" + Secrets.text(settings.password());
            call.setRequestProperty(
                    "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
        }
        if (body.length > 0) {
            call.setRequestProperty("Content-Type", type);
            call.setDoOutput(true);
            // A streamed request is never repeated unasked.
            call.setFixedLengthStreamingMode(body.length);
            try (OutputStream out = call.getOutputStream()) {
                out.write(body);
            }
        }
        int status = call.getResponseCode();
        if (status / 100 != 2) {
            throw new IOException("The engine answered " + method + " " + path + " with " + status + " "
                    + Ascii.truncate(new String(read(call.getErrorStream()), UTF_8), MAX_QUOTED_CHARS, "..."));
        }
        return json.readTree(read(call.getInputStream()));
    }

    private static byte[] read(@Nullable InputStream reply) throws IOException {
        try (reply) {
            byte[] bytes = reply == null ? new byte[0] : reply.readNBytes(MAX_REPLY_BYTES + 1);
            if (bytes.length > MAX_REPLY_BYTES) {
                throw new IOException("The engine's reply is larger than " + MAX_REPLY_BYTES + " bytes");
            }
            return bytes;
        }
    }
}
