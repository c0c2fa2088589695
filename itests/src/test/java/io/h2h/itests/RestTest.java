package io.h2h.itests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.itests.fixture.Api;
import io.h2h.itests.fixture.Background;
import io.h2h.itests.fixture.DescribedApi;
import io.h2h.itests.fixture.FlowExamples;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.Payments;
import io.h2h.itests.fixture.PlainFile;
import io.h2h.itests.fixture.Sealing;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.sandbox.payments.PaymentOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Future;
import org.junit.Rule;
import org.junit.Test;

/** The REST API as two partners use it. Every answer is also held against the OpenAPI document. */
public class RestTest {
    private static final String KEY = "Idempotency-Key";

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    private final DescribedApi acme = new DescribedApi(gateway.api("ACME"));
    private final DescribedApi rival = new DescribedApi(gateway.api("RIVAL"));
    private final String key = UUID.randomUUID().toString();

    public RestTest() throws IOException {}

    @Test
    public void aFileIsTakenOnceUnderItsKeyAndAnsweredInPages() throws IOException {
        PaymentOrder good = Payments.ownBank();
        byte[] file = sealed(gateway.keys().signedByPartner(), good, Payments.mistyped());

        JsonNode receipt =
                acme.post(202, "/files?name=L%C3%B6hne.csv.pgp", file, KEY, key, "X-Correlation-Id", "run-1");
        assertThat(acme.post(202, "/files?name=L%C3%B6hne.csv.pgp", file, KEY, key))
                .isEqualTo(receipt);
        assertThat(acme.post(422, "/files?name=b.csv.pgp", new byte[] {1}, KEY, key)
                        .path("code")
                        .asText())
                .isEqualTo("IDEM_004");

        String path = "/files/" + receipt.path("id").asText();
        finalReport(acme, path);
        assertThat(acme.get(200, path).toString()).contains("Löhne.csv.pgp", "run-1", "PART");
        JsonNode first = acme.get(200, path + "/payments?limit=1");
        JsonNode second = acme.get(
                200, path + "/payments?limit=1&after=" + first.path("next").asText());
        assertThat(first.at("/items/0/status").asText()).isEqualTo("ACSC");
        assertThat(second.at("/items/0/reason/isoReason").asText()).isEqualTo("AC01");
        assertThat(second.path("next").isNull()).isTrue();
        assertThat(gateway.core().postingsOf(good)).isOne();
    }

    @Test
    public void aSinglePaymentIsPostedOnceUnderItsKey() throws IOException {
        PaymentOrder payment = Payments.ownBank();

        JsonNode outcome = acme.post(200, "/payments", json(payment), KEY, key);

        assertThat(outcome.path("status").asText()).isEqualTo("ACSC");
        assertThat(acme.post(200, "/payments", json(payment), KEY, key)).isEqualTo(outcome);
        assertThat(acme.get(200, "/payments/" + outcome.path("id").asText())).isEqualTo(outcome);
        acme.post(422, "/payments", json(Payments.ownBank()), KEY, key);
        assertThat(acme.post(200, "/payments", json(payment), KEY, key + "-2")
                        .at("/reason/isoReason")
                        .asText())
                .isEqualTo("AM05");
        assertThat(gateway.core().postingsOf(payment)).isOne();

        gateway.useProfile("{singlePayments: false}");
        acme.post(403, "/payments", json(Payments.ownBank()), KEY, key + "-3");
    }

    @Test
    public void aSinglePaymentGoesThroughTheProfilesFlows() throws IOException {
        FlowExamples.use(gateway, List.of("""
                - name: ONE_BY_ONE
                  steps:
                    - aggregate:
                        correlationExpression: {simple: "${body[id]}"}
                        completionSize: 1
                        steps: [to: "payment:reject?reason=Not today"]
                """), "{screening: [ONE_BY_ONE]}\nsinglePayments: true");
        PaymentOrder payment = Payments.ownBank();

        JsonNode outcome = acme.post(200, "/payments", json(payment), KEY, key);

        assertThat(outcome.at("/reason/detail").asText()).contains("Not today");
        assertThat(gateway.core().postingsOf(payment)).isZero();
    }

    @Test
    public void noOperationLetsOnePartnerReadOrMoveTheOthersMoney() throws IOException {
        PaymentOrder paid = Payments.ownBank();
        byte[] file = sealed(gateway.keys().signedByPartner(), paid);
        String id = acme.post(202, "/files?name=a.csv.pgp", file, KEY, key)
                .path("id")
                .asText();
        String path = "/files/" + id;
        String report = "/reports/" + finalReport(acme, path);
        String payment = "/payments/"
                + acme.get(200, path + "/payments").at("/items/0/id").asText();

        for (String own : List.of(
                path, path + "/payments", path + "/reports", report, payment, "/accounts/" + paid.debitAccount())) {
            acme.get(200, own);
            assertThat(rival.get(404, own).path("detail").asText()).matches("You have no such \\w+\\.");
        }
        for (String own : List.of(path, payment)) {
            assertThat(rival.post(404, own + "/cancel", new byte[0])
                            .path("detail")
                            .asText())
                    .matches("You have no such \\w+\\.");
        }
        assertThat(rival.get(200, "/files").findValuesAsText("id")).doesNotContain(id);

        PaymentOrder stolen =
                Payments.withReference(Payments.mistyped().withCreditor(Payments.RIVALS_ACCOUNT, ""), key.substring(4));
        assertThat(rival.post(200, "/payments", json(stolen), KEY, key, "X-Partner-Id", "ACME")
                        .at("/reason/code")
                        .asText())
                .isEqualTo("SEC_008");
        JsonNode tried = rival.post(200, "/dry-runs?name=a.csv.pgp", file);
        assertThat(tried.at("/reason/code").asText()).isEqualTo("SEC_003");
        assertThat(tried.toString()).doesNotContain(paid.reference(), "EUR");
        String replayed = "/files/"
                + rival.post(202, "/files?name=a.csv.pgp", file, KEY, key)
                        .path("id")
                        .asText();
        finalReport(rival, replayed);
        assertThat(rival.get(200, replayed).at("/reason/code").asText()).isEqualTo("SEC_003");
        assertThat(rival.get(200, replayed + "/payments").path("items")).isEmpty();
        assertThat(gateway.core().postingsOf(stolen)).isZero();
        assertThat(rival.uncalled()).isEmpty();
    }

    @Test
    public void aDryRunNamesTheProblemsAndKeepsNothing() throws IOException {
        PaymentOrder bad = Payments.mistyped();
        List<String> before = acme.get(200, "/files?limit=1").findValuesAsText("id");

        JsonNode verdict = acme.post(
                200, "/dry-runs?name=a.csv.pgp", sealed(gateway.keys().signedByPartner(), Payments.ownBank(), bad));

        assertThat(verdict.path("count").asInt()).isEqualTo(2);
        assertThat(verdict.path("problems").findValuesAsText("reference")).containsExactly(bad.reference());
        assertThat(acme.post(
                                200,
                                "/dry-runs?name=a.csv",
                                PlainFile.csv(bad).text().getBytes(UTF_8))
                        .at("/reason/code")
                        .asText())
                .startsWith("SEC_");
        assertThat(acme.get(200, "/files?limit=1").findValuesAsText("id")).isEqualTo(before);
    }

    @Test
    public void mistakesAreNamed() throws IOException {
        byte[] payment = json(Payments.ownBank());
        assertThat(List.of(
                        acme.post(400, "/payments", payment),
                        acme.post(400, "/payments?dryRun=true", payment, KEY, key),
                        acme.post(400, "/payments", "{\"amount\": \"1,5\"}".getBytes(UTF_8), KEY, key),
                        acme.post(413, "/payments", new byte[20_000], KEY, key),
                        acme.post(400, "/files", payment),
                        acme.post(400, "/files?name=a", payment, "X-Detached-Signature", "-----BEGIN"),
                        acme.post(415, "/files?name=a", payment, "Content-Type", "multipart/form-data; boundary=x"),
                        acme.get(400, "/files?limit=0"),
                        acme.get(400, "/files?name=%FF"),
                        acme.get(400, "/files?after=%3F")))
                .zipSatisfy(
                        List.of(
                                KEY,
                                "'dryRun'",
                                "'1,5'",
                                "16384",
                                "name=",
                                "Base64",
                                "--data-binary",
                                "'0'",
                                "UTF-8",
                                "after"),
                        (problem, word) ->
                                assertThat(problem.path("detail").asText()).contains(word));
        assertThat(gateway.api("ACME").get("/api/v1/payments").headers().firstValue("Allow"))
                .contains("POST");
    }

    @Test
    public void channelsAndTokensChangeWithNoRestartAndNoEffectOnOthers() throws IOException {
        gateway.changeHttpChannel("RIVAL", channel -> channel.put("enabled", false));
        rival.get(401, "/files");
        acme.get(200, "/files");
        gateway.changeHttpChannel("RIVAL", channel -> channel.put("allowedAddresses", "192.0.2.0/24"));
        rival.get(403, "/files");

        String token = gateway.console()
                .output("h2h:token-issue", "--days", "1", "ACME")
                .strip();
        DescribedApi second = new DescribedApi(new Api(gateway.httpUrl(), token));
        second.get(200, "/files");
        gateway.console()
                .output(
                        "h2h:token-revoke",
                        gateway.console()
                                .json("h2h:tokens", "--partner", "ACME")
                                .at("/0/id")
                                .asText());
        second.get(401, "/files");
        acme.get(200, "/files");
        assertThat(gateway.log()).doesNotContain(token);
    }

    @Test
    public void updatingTheApiOrTheListenerRefusesNoRequest() throws Exception {
        Future<?> updates = Background.run(() -> {
            gateway.console().output("bundle:update", "h2h-rest");
            gateway.console().output("bundle:update", "h2h-http");
        });
        do {
            acme.post(
                    200,
                    "/payments",
                    json(Payments.mistyped()),
                    KEY,
                    UUID.randomUUID().toString());
        } while (!updates.isDone());
        updates.get();
        acme.get(200, "/files");
    }

    private static String finalReport(DescribedApi partner, String file) {
        return Gateway.patiently()
                .until(
                        () -> partner.get(200, file + "/reports")
                                .path("items")
                                .valueStream()
                                .filter(report -> report.path("kind").asText().equals("final"))
                                .map(report -> report.path("id").asText())
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private byte[] sealed(Sealing sealing, PaymentOrder... payments) throws IOException {
        return Files.readAllBytes(gateway.seal(PlainFile.csv(payments), sealing));
    }

    private static byte[] json(PaymentOrder payment) {
        return payment.toJson().getBytes(UTF_8);
    }
}
