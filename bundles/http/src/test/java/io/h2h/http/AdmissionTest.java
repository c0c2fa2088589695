package io.h2h.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.hash.Hashing;
import io.h2h.store.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AdmissionTest {
    @RegisterExtension
    final TestDatabase store = new TestDatabase();

    private Rig rig;

    @BeforeEach
    void start() throws Exception {
        rig = new Rig(store, Map.of());
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void theTokenNamesThePartnerAndNoHeaderDoes() {
        HttpResponse<String> answer = Rig.send(rig.request("/echo", rig.rival)
                        .headers(
                                "x-partner-id",
                                "ACME",
                                "CamelFileName",
                                "a",
                                "h2h.partnerId",
                                "ACME",
                                "X-Correlation-Id",
                                "run-7"))
                .join();

        assertThat(answer.body()).startsWith("RIVAL ").doesNotContain("ACME", "Camel", rig.rival);
        assertThat(answer.headers().firstValue("X-Correlation-Id")).contains("run-7");
        assertThat(Rig.send(rig.request("/echo", rig.rival).header("X-Correlation-Id", "<b>"))
                        .join()
                        .headers()
                        .firstValue("X-Correlation-Id")
                        .orElseThrow())
                .hasSize(36);
    }

    @Test
    void aTokenOpensNothingUntilSomeoneElseApprovesIt() {
        StoredTokens tokens = rig.tokensOfANode(true);
        String token = tokens.issue("ACME", null, null, "ann");
        String id = tokens.list("ACME", 1).get(0).id();

        assertThatThrownBy(() -> tokens.approve(id, "Ann")).hasMessageContaining("someone else");
        tokens.refresh();
        assertThat(tokens.live(StoredTokens.hash(token))).isNull();
        tokens.approve(id, "bob");
        assertThat(tokens.live(StoredTokens.hash(token))).isNotNull();
    }

    @Test
    void everyRefusalComesBeforeTheBody() throws IOException {
        assertThat(refusal("h2h_wrong", 10))
                .startsWith("HTTP/1.1 401")
                .contains("WWW-Authenticate: Bearer", "application/problem+json");
        rig.partners.put("ACME", true, Map.of("allowedAddresses", List.of("192.0.2.0/24", "::1")));
        assertThat(refusal(rig.acme, 10)).startsWith("HTTP/1.1 403");
        rig.partners.put("ACME", true, Map.of("allowedAddresses", "127.0.0.0/8", "maxFileBytes", "9"));
        assertThat(refusal(rig.acme, 10)).startsWith("HTTP/1.1 413");
        rig.partners.put("ACME", false, Map.of());
        assertThat(refusal(rig.acme, 10)).startsWith("HTTP/1.1 401");

        assertThat(rig.callers).isEmpty();
        assertThat(rig.status(rig.rival)).isEqualTo(200);
    }

    @Test
    void aBodyOfUnstatedLengthArrivesWholeUpToTheLimit() {
        byte[] bytes = new byte[3_000_000];
        new Random(1).nextBytes(bytes);
        HttpRequest.Builder chunked = rig.request("/echo", rig.acme)
                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(bytes)));

        rig.partners.put("ACME", true, Map.of("maxFileBytes", bytes.length));
        assertThat(Rig.send(chunked).join().body())
                .contains(Hashing.sha256().hashBytes(bytes).toString());
        rig.partners.put("ACME", true, Map.of("maxFileBytes", bytes.length - 1));
        assertThat(Rig.send(chunked).join().statusCode()).isEqualTo(413);
    }

    @Test
    void moreStalledUploadsThanThreadsHoldUpOnlyTheirOwnPartner() throws IOException {
        List<Socket> stalled = new ArrayList<>();
        rig.partners.put("ACME", true, Map.of("requestsPerSecond", 10_000));
        for (int i = 0; i < 100; i++) {
            stalled.add(rig.announce(rig.acme, 10));
        }
        await().until(() -> rig.callers.size() == 100);

        assertThat(refusal(rig.acme, 10)).startsWith("HTTP/1.1 429").contains("Retry-After: 1");
        assertThat(rig.status(rig.rival)).isEqualTo(200);
        for (Socket socket : stalled) {
            socket.close();
        }
        await().until(() -> rig.status(rig.acme) == 200);
    }

    @Test
    void aRevocationOnAnotherNodeEndsEvenAnUploadUnderWay() throws IOException {
        try (Socket upload = rig.announce(rig.acme, 1)) {
            await().until(() -> rig.callers.size() == 1);
            rig.tokensOfANode().revoke(rig.acme.substring(4, 16), "bob");
            await().until(() -> !rig.callers.get(0).stillAdmitted());
            upload.getOutputStream().write('x');

            assertThat(Rig.headOf(upload)).startsWith("HTTP/1.1 401");
        }
        assertThat(rig.status(rig.acme)).isEqualTo(401);
        assertThat(rig.status(rig.rival)).isEqualTo(200);
    }

    @Test
    void tokensExpireAndAreAuditedButNeverStored() {
        String brief = rig.tokens.issue("ACME", "http", Duration.ofMillis(1), "carl");

        await().until(() -> rig.status(brief) == 401);
        List<String> rows = store.database()
                .call(tx -> tx.list(
                        "SELECT t::text FROM http_token t UNION ALL SELECT detail FROM audit_event",
                        row -> row.getString(1)));
        assertThat(rows)
                .anyMatch(row -> row.startsWith("By carl: Issued token " + brief.substring(4, 16)))
                .noneMatch(row -> row.contains(brief.substring(17)));
        assertThatThrownBy(() -> rig.tokens.revoke(brief, "carl"))
                .hasMessageContaining("12 characters")
                .hasMessageNotContaining(brief);
        assertThatThrownBy(() -> rig.tokens.issue("ACME", "web", null, "carl"))
                .hasMessageContaining("channels of ACME: http");
    }

    private String refusal(String token, long bytes) throws IOException {
        try (Socket socket = rig.announce(token, bytes)) {
            return Rig.headOf(socket);
        }
    }
}
