package io.h2h.itests;

import static io.h2h.itests.fixture.Payments.mistyped;
import static io.h2h.itests.fixture.Payments.ownBank;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.itests.fixture.Api;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.PlainFile;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.sandbox.partner.EventSocket;
import io.h2h.sandbox.partner.SoapClient;
import io.h2h.sandbox.payments.PaymentOrder;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

/** Two partners on SOAP and on the WebSocket. */
public class SoapAndEventsTest {
    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void aFileSentBySoapIsStoredOnceAndKnownOnlyToItsPartner() throws IOException {
        Path sealed = sealed(PlainFile.csv(ownBank(), mistyped()));
        String id = soap("ACME").submitFile("soap-file", "a.csv.pgp", sealed).text("id");
        Gateway.patiently()
                .until(() -> soap("ACME").ask("GetFileStatus", "fileId", id).text("status"), "PART"::equals);

        assertThat(soap("ACME").submitFile("soap-file", "a.csv.pgp", sealed).text("id"))
                .isEqualTo(id);
        byte[] bytes = Files.readAllBytes(sealed);
        assertThat(Api.json(gateway.api("ACME")
                                .post("/api/v1/files?name=a.csv.pgp", bytes, "Idempotency-Key", "soap-file"))
                        .path("id")
                        .asText())
                .isEqualTo(id);
        assertThat(soap("ACME")
                        .submitFile("soap-file", "a.csv.pgp", sealed(PlainFile.csv(ownBank())))
                        .text("code"))
                .isEqualTo("IDEM_004");
        assertThat(soap("ACME").ask("ListPayments", "fileId", id).xml()).contains("ACSC", "AC01");

        SoapClient rival = soap("RIVAL");
        for (String operation : List.of("GetFileStatus", "ListPayments")) {
            assertThat(rival.ask(operation, "fileId", id)).isEqualTo(rival.ask(operation, "fileId", "ZZZ"));
        }
        assertThat(rival.ask("GetPaymentStatus", "paymentId", id + "-1").text("code"))
                .isEqualTo("NOT_FOUND");
        String replayed = rival.submitFile("soap-file", "a.csv.pgp", sealed).text("id");
        Gateway.patiently()
                .until(() -> rival.ask("GetFileStatus", "fileId", replayed).text("code"), "SEC_003"::equals);
    }

    @Test
    public void aSinglePaymentIsPostedOnceAndOnlyFromItsPartnersAccounts() throws IOException {
        PaymentOrder payment = ownBank();
        SoapClient.Reply theft = soap("RIVAL").submitPayment("soap-single", payment);
        assertThat(theft.text("status") + " " + theft.text("code")).isEqualTo("RJCT SEC_008");

        SoapClient.Reply paid = soap("ACME").submitPayment("soap-single", payment);
        assertThat(paid.text("status")).as(paid.xml()).isEqualTo("ACSC");
        assertThat(soap("ACME").submitPayment("soap-single", payment)).isEqualTo(paid);
        assertThat(soap("ACME").submitPayment("soap-single", ownBank()).text("code"))
                .isEqualTo("IDEM_004");
        assertThat(gateway.core().postingsOf(payment)).isOne();
    }

    @Test
    public void theWsdlNeedsNoTokenAndTheOperationsDo() throws IOException {
        String url = gateway.api("ACME").url();
        byte[] wsdl = Api.send(HttpRequest.newBuilder(URI.create(url + "/soap/v1/wsdl")))
                .body();
        assertThat(new String(wsdl, UTF_8)).contains("location=\"" + url + "/soap/v1\"");
        assertThat(new SoapClient(url, "wrong")
                        .ask("GetFileStatus", "fileId", "A")
                        .httpStatus())
                .isEqualTo(401);
    }

    @Test
    public void eachPartnerHearsOnlyOfItsOwnAndResumesWhereItLeftOff() throws IOException {
        try (EventSocket acme = listen("ACME", "");
                EventSocket rival = listen("RIVAL", "")) {
            acme.next();
            rival.next();
            String file = soap("ACME")
                    .submitFile("events", "b.csv.pgp", sealed(PlainFile.csv(ownBank(), mistyped(), ownBank())))
                    .text("id");
            List<JsonNode> events = untilCompleted(acme, file);
            assertThat(events)
                    .extracting(event ->
                            event.path(event.has("state") ? "state" : "status").asText())
                    .containsExactly("RECEIVED", "RJCT", "POSTING", "ACSC", "ACSC", "COMPLETED");

            String own =
                    soap("RIVAL").submitPayment("events", ownBank()).text("id").replace("-1", "");
            assertThat(rival.next().path("file").asText()).isEqualTo(own);
            untilCompleted(rival, own);
            String lastSeen = events.get(1).path("id").asText();
            try (EventSocket resumed = listen("ACME", lastSeen);
                    EventSocket foreign = listen("RIVAL", lastSeen)) {
                resumed.next();
                assertThat(untilCompleted(resumed, file)).isEqualTo(events.subList(2, events.size()));
                assertThat(foreign.next().path("code").asInt()).isEqualTo(4410);
            }
            gateway.changeHttpChannel("RIVAL", channel -> channel.put("enabled", false));
            assertThat(rival.next().path("code").asInt()).isEqualTo(4401);
        }
    }

    @Test
    public void revokingATokenClosesItsSocket() throws IOException {
        String url = gateway.api("RIVAL").url();
        List<String> before = gateway.console().json("h2h:tokens").findValuesAsText("id");
        String token = gateway.console().output("h2h:token-issue", "RIVAL").strip();
        List<String> added =
                new ArrayList<>(gateway.console().json("h2h:tokens").findValuesAsText("id"));
        added.removeAll(before);
        try (EventSocket socket = new EventSocket(url, token, "")) {
            assertThat(socket.next().path("type").asText()).isEqualTo("hello");
            gateway.console().output("h2h:token-revoke", added.get(0));
            assertThat(socket.next().path("code").asInt()).isEqualTo(4401);
        }
    }

    /** Other tests' files may still be moving. */
    private static List<JsonNode> untilCompleted(EventSocket socket, String file) throws IOException {
        List<JsonNode> events = new ArrayList<>();
        while (true) {
            JsonNode event = socket.next();
            assertThat(event.has("file")).as("%s", event).isTrue();
            if (event.path("file").asText().equals(file)) {
                events.add(event);
                if (event.path("state").asText().equals("COMPLETED")) {
                    return events;
                }
            }
        }
    }

    private EventSocket listen(String partnerId, String after) throws IOException {
        return new EventSocket(gateway.httpUrl(), gateway.api(partnerId).token(), after);
    }

    private SoapClient soap(String partnerId) throws IOException {
        return new SoapClient(gateway.httpUrl(), gateway.api(partnerId).token());
    }

    private Path sealed(PlainFile file) throws IOException {
        return gateway.seal(file, gateway.keys().signedByPartner());
    }
}
