package io.h2h.sandbox.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.sandbox.ApiAccess;
import io.h2h.sandbox.Configuration;
import io.h2h.sandbox.Node;
import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.payments.GeneratedPayments;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Random;

/** A node that posts to the in-process core, as the REST scenarios use it. */
final class RestRig {

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Node node;
    private final InProcessCore core;
    private final String token;
    private final ReportAudit audit;
    private final Random seeds;

    RestRig(Sandbox sandbox, BenchSetup setup) throws IOException {
        node = sandbox.runningNode();
        token = new ApiAccess(sandbox.keys()).token();
        audit = new ReportAudit(setup.xsdFolder());
        seeds = new Random(setup.seed());
        core = InProcessCore.await(node);
        core.postHere(new Configuration(sandbox.keys()));
    }

    int port() {
        return node.ports().http();
    }

    String token() {
        return token;
    }

    ReportAudit audit() {
        return audit;
    }

    GeneratedPayments payments(int count, double badPercent) {
        return new GeneratedPayments(
                seeds.nextLong(), count, badPercent, GeneratedPayments.References.ASCENDING, SandboxBank.today());
    }

    byte[] get(String path) throws IOException {
        return call("GET", path, HttpRequest.BodyPublishers.noBody());
    }

    byte[] call(String method, String path, HttpRequest.BodyPublisher body) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(node.ports().httpUrl() + "/api/v1" + path))
                .header("Authorization", "Bearer " + token)
                .method(method, body)
                .build();
        HttpResponse<byte[]> answer = client.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray())
                .join();
        if (answer.statusCode() / 100 != 2) {
            throw new IOException("FAILED: " + new String(answer.body(), UTF_8));
        }
        return answer.body();
    }

    void expectPostings() throws IOException {
        core.check(audit);
    }
}
