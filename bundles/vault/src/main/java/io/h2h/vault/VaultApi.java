package io.h2h.vault;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.h2h.host.config.Connections;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Vault's HTTP API. The JDK's newer client cannot be closed, and its thread would outlive this bundle. */
final class VaultApi {
    private static final int MAX_REPLY_BYTES = 2 << 20;

    private final ObjectMapper json = new ObjectMapper();
    private final VaultSettings settings;

    VaultApi(VaultSettings settings) {
        this.settings = settings;
    }

    JsonNode get(String path, String token) throws VaultFailure {
        return call(path, token, null);
    }

    JsonNode post(String path, @Nullable String token, Map<String, String> body) throws VaultFailure {
        return call(path, token, body);
    }

    private JsonNode call(String path, @Nullable String token, @Nullable Map<String, String> body) throws VaultFailure {
        byte[] reply;
        try {
            HttpURLConnection connection = open(path, token);
            try {
                reply = exchange(connection, path, body);
            } finally {
                connection.disconnect();
            }
        } catch (IOException e) {
            throw new VaultFailure(
                    VaultFailure.NO_ANSWER, "Vault at " + settings.address() + " cannot be reached: " + e);
        }
        if (reply.length > MAX_REPLY_BYTES) {
            throw new VaultFailure("the reply to " + path + " has more than " + MAX_REPLY_BYTES + " bytes");
        }
        try {
            return json.readTree(reply);
        } catch (IOException e) {
            throw new VaultFailure("the reply to " + path + " is not JSON");
        }
    }

    private HttpURLConnection open(String path, @Nullable String token) throws IOException, VaultFailure {
        var connection = (HttpURLConnection)
                settings.address().resolve("/v1/" + path).toURL().openConnection(Proxy.NO_PROXY);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) settings.timeout().toMillis());
        connection.setReadTimeout((int) settings.timeout().toMillis());
        if (connection instanceof HttpsURLConnection secure && settings.caFile().isPresent()) {
            secure.setSSLSocketFactory(trusting(settings.caFile().get()));
        }
        connection.setRequestProperty("Accept", "application/json");
        // A Vault Agent or Proxy may insist on it.
        connection.setRequestProperty("X-Vault-Request", "true");
        if (!settings.namespace().isEmpty()) {
            connection.setRequestProperty("X-Vault-Namespace", settings.namespace());
        }
        if (token != null) {
            // The JDK's own complaint would repeat the value.
            if (!token.matches("[!-~]+")) {
                throw new VaultFailure("the token must be one line with no spaces");
            }
            connection.setRequestProperty("X-Vault-Token", token);
        }
        return connection;
    }

    private byte[] exchange(HttpURLConnection connection, String path, @Nullable Map<String, String> body)
            throws IOException, VaultFailure {
        if (body != null) {
            byte[] bytes = json.writeValueAsBytes(body);
            connection.setDoOutput(true);
            connection.setRequestProperty("Content-Type", "application/json");
            // This also keeps the JDK from repeating a login, which could use up a secret id.
            connection.setFixedLengthStreamingMode(bytes.length);
            try (OutputStream out = connection.getOutputStream()) {
                out.write(bytes);
            }
        }
        int status = connection.getResponseCode();
        if (status != HttpURLConnection.HTTP_OK) {
            throw new VaultFailure(status, "Vault answered " + status + " to " + path + meaning(status));
        }
        try (InputStream in = connection.getInputStream()) {
            return in.readNBytes(MAX_REPLY_BYTES + 1);
        }
    }

    private static String meaning(int status) {
        return switch (status) {
            case 301, 302, 303, 307, 308 -> ": a redirect, which is never followed; give the active node's url";
            case 400 -> ": the request or the credentials are not valid";
            case 403 -> ": the token has ended, or no policy allows this";
            case 404 -> ": nothing is there, or it is deleted; a reference leaves out 'data/'";
            case 503 -> ": it is sealed or in maintenance";
            default -> "";
        };
    }

    /** Read for each call, so a new authority needs no restart. */
    private static SSLSocketFactory trusting(Path caFile) throws VaultFailure {
        try {
            return Connections.client(Connections.authorities(Files.readAllBytes(caFile)))
                    .getSocketFactory();
        } catch (IOException | GeneralSecurityException e) {
            throw new VaultFailure("caFile must hold certificates in PEM: " + e);
        }
    }
}
