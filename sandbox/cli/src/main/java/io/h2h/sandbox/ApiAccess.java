package io.h2h.sandbox;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.h2h.sandbox.payments.SandboxBank;
import io.h2h.sandbox.system.Daemon;
import io.h2h.sandbox.system.Waiting;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** The sandbox partner's way in over HTTP. Its token is kept here, since the gateway keeps only a hash. */
public record ApiAccess(SandboxKeys keys) {
    private static final Duration START_LIMIT = Duration.ofSeconds(20);

    /** Empty until one has been issued. */
    public String token() throws IOException {
        return Files.exists(file()) ? Files.readString(file()) : "";
    }

    /** Does nothing the second time, so a channel that the user has removed since stays removed. */
    void open(Console console) throws IOException {
        if (Files.exists(file())) {
            return;
        }
        JsonNode document;
        try (JsonParser yaml =
                new YAMLMapper().createParser(console.output("h2h:config-export", SandboxBank.PARTNER_ID))) {
            yaml.nextToken();
            document = asWritten(yaml);
        }
        ObjectNode partner = (ObjectNode) document.at("/partners/0");
        if (!partner.path("channels").findValuesAsText("type").contains("http")) {
            Configuration.addHttpChannel(partner);
            partner.path("profiles")
                    .forEach(profile -> ((ObjectNode) profile).put(Configuration.SINGLE_PAYMENTS, true));
            Configuration.apply(document, console);
        }
        Files.writeString(
                file(),
                console.output("h2h:token-issue", SandboxBank.PARTNER_ID).strip());
    }

    /** Whether the node has come to answer the partner at all; a revoked token is the user's own doing. */
    boolean awaitServed(Node node) throws IOException {
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        HttpRequest request = HttpRequest.newBuilder(URI.create(node.ports().httpUrl() + "/api/v1/files?limit=1"))
                .header("Authorization", "Bearer " + token())
                .timeout(START_LIMIT)
                .build();
        AtomicInteger status = new AtomicInteger();
        Waiting.within(START_LIMIT, () -> Daemon.isListening(node.ports().http()));
        // Another node takes up a new token and channel within two seconds.
        Waiting.within(Duration.ofSeconds(3), () -> {
            status.set(client.sendAsync(request, HttpResponse.BodyHandlers.discarding())
                    .handle((answer, failure) -> answer == null ? 0 : answer.statusCode())
                    .join());
            return status.get() == 200;
        });
        return status.get() == 200 || status.get() == 401;
    }

    private Path file() {
        return keys.folder().resolve("partner-api-token");
    }

    /** Every value is text to the gateway, and YAML's own types would turn 058 into a number. */
    private static JsonNode asWritten(JsonParser yaml) throws IOException {
        if (yaml.hasToken(JsonToken.START_OBJECT)) {
            ObjectNode object = Json.MAPPER.createObjectNode();
            for (String name = yaml.nextFieldName(); name != null; name = yaml.nextFieldName()) {
                yaml.nextToken();
                object.set(name, asWritten(yaml));
            }
            return object;
        }
        if (yaml.hasToken(JsonToken.START_ARRAY)) {
            ArrayNode array = Json.MAPPER.createArrayNode();
            while (yaml.nextToken() != JsonToken.END_ARRAY) {
                array.add(asWritten(yaml));
            }
            return array;
        }
        return JsonNodeFactory.instance.textNode(yaml.getText());
    }
}
