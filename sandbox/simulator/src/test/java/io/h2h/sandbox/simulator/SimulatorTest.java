package io.h2h.sandbox.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulatorTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final String FIHTTP = "/FISERVLET/fihttp";
    private static final String TRANSFER =
            fixml("XferTrnAdd", "<XferTrnDetail>" + part("111", "D") + part("222", "C") + "</XferTrnDetail>");

    private Path ledger;
    private Simulator simulator;

    @BeforeEach
    void start(@TempDir Path dir) throws IOException {
        ledger = dir.resolve("core/ledger.ndjson");
        simulator = Simulator.start(0, ledger);
    }

    @AfterEach
    void stop() throws IOException {
        simulator.close();
    }

    @Test
    void postsARepeatedRequestAgain() throws Exception {
        assertThat(post(FIHTTP, TRANSFER).body()).contains("<RequestUUID>U1<", "S1</TrnId>", "SUCCESS");
        assertThat(post(FIHTTP, TRANSFER).body()).contains("S2</TrnId>");
        assertThat(Files.readAllLines(ledger))
                .hasSize(2)
                .startsWith(
                        "{\"trnId\":\"S1\",\"paymentId\":\"7-1\",\"debitAccount\":\"111\",\"creditAccount\":\"222\","
                                + "\"amount\":\"10.50\",\"currency\":\"NGN\",\"valueDate\":\"2027-01-04\"}");
    }

    @Test
    void aKilledProcessKeepsWhatItConfirmedAndARestartDropsHalfALine() throws Exception {
        simulator.close();
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Simulator.class.getName(),
                        "--port",
                        "0",
                        "--ledger",
                        ledger.toString())
                .start();
        try {
            String url = process.inputReader(UTF_8).readLine().replace("Listening on ", "");
            assertThat(send(url, TRANSFER).body()).contains("S1</TrnId>");
        } finally {
            process.destroyForcibly().waitFor();
        }
        Files.writeString(ledger, "{\"trnId\":\"S2\",\"pay", StandardOpenOption.APPEND);

        simulator = Simulator.start(0, ledger);

        assertThat(post(FIHTTP, TRANSFER).body()).contains("S2</TrnId>");
        assertThat(Files.readAllLines(ledger)).hasSize(2).allMatch(line -> line.matches("\\{[^{]*}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"BalInq", "AcctInq"})
    void balancesFollowTheLedger(String service) throws Exception {
        post(FIHTTP, TRANSFER);
        assertThat(post(FIHTTP, fixml(service, "<AcctId><AcctId>111</AcctId></AcctId>"))
                        .body())
                .contains("<" + service + "Rs>", "AVAIL</BalType><BalAmt><amountValue>999999989.50<", "NGN");
    }

    @ParameterizedTest
    @CsvSource({
        "GF3,FAILURE,FIBusinessException",
        "GF4,FAILURE,FIBusinessException",
        "SYS,FAILURE,FIBusinessException",
        "9999,FAILURE,FISystemException",
        "E0015,SUCCESS,XferTrnAdd_CustomData"
    })
    void eachErrorArrivesInItsOwnShape(String code, String status, String parent) throws Exception {
        post("/control", "{\"reject\":{\"222\":\"" + code + "\"}}");
        assertThat(post(FIHTTP, TRANSFER).body())
                .contains("<Status>" + status + "</Status></HostTransaction>")
                .containsSubsequence("<" + parent + ">", "<ErrorCode>" + code + "<", "</" + parent + ">")
                .doesNotContain("TrnId");
        assertThat(ledger).isEmptyFile();
    }

    @Test
    void dropsAsManyRequestsAsItWasTold() throws Exception {
        post("/control", "{\"dropBeforePosting\":1,\"dropAfterPosting\":1}");
        assertThatIOException().isThrownBy(() -> post(FIHTTP, TRANSFER));
        assertThat(ledger).isEmptyFile();
        assertThatIOException().isThrownBy(() -> post(FIHTTP, TRANSFER));
        assertThat(Files.readAllLines(ledger)).hasSize(1);
        assertThat(post(FIHTTP, TRANSFER).body()).contains("S2</TrnId>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "{\"latency\":1}", "{\"latencyMs\":-1}", "{\"reject\":[]}", "{\"reject\":{"})
    void aBadControlChangesNothing(String json) throws Exception {
        post("/control", "{\"latencyMs\":3}");
        assertThat(post("/control", json).statusCode()).isEqualTo(400);
        HttpRequest get = HttpRequest.newBuilder(URI.create(url("/control"))).build();
        assertThat(HTTP.send(get, HttpResponse.BodyHandlers.ofString()).body())
                .isEqualTo("{\"latencyMs\":3,\"reject\":{},\"dropAfterPosting\":0,\"dropBeforePosting\":0}\n");
    }

    @Test
    void eachSoapDialectWantsItsOwnServiceField() throws Exception {
        String renamed = TRANSFER.replace("ServiceRequestId", "ServiceId");
        assertThat(soap(Request.FI_10, TRANSFER)).contains("<executeServiceReturn>", "S1&lt;/TrnId&gt;");
        assertThat(soap(Request.FI_11, renamed)).contains("<return><FIXML", "S2</TrnId>");
        assertThat(soap(Request.FI_10, renamed)).contains("SIM1");
        assertThat(soap(Request.FI_11, TRANSFER)).contains("SIM1");
    }

    @Test
    void postsNothingForABadRequest() throws Exception {
        assertThat(post(FIHTTP, TRANSFER.replaceFirst("10.50", "10.51")).body()).contains("SIM1");
        assertThat(post(FIHTTP, TRANSFER.replace("10.50", "1E+2")).body()).contains("SIM1");
        assertThat(post(FIHTTP, TRANSFER.replace(">C<", ">D<")).body()).contains("SIM1");
        assertThat(post(FIHTTP, TRANSFER.replace("01-04", "02-30")).body()).contains("SIM1");
        assertThat(post(FIHTTP, TRANSFER.substring(0, 200)).statusCode()).isEqualTo(400);
        assertThat(post(FIHTTP, "<!DOCTYPE FIXML []>" + TRANSFER).statusCode()).isEqualTo(400);
        assertThat(ledger).isEmptyFile();
    }

    private String soap(String namespace, String fixml) throws Exception {
        return post(
                        "/FISERVLET/soap",
                        "<s:Envelope xmlns:s='" + Request.ENVELOPE + "'><s:Body><f:executeService xmlns:f='" + namespace
                                + "'><arg_0_0><![CDATA[" + fixml
                                + "]]></arg_0_0></f:executeService></s:Body></s:Envelope>")
                .body();
    }

    private String url(String path) {
        return "http://127.0.0.1:" + simulator.port() + path;
    }

    private HttpResponse<String> post(String path, String body) throws Exception {
        return send(url(path), body);
    }

    private static HttpResponse<String> send(String url, String body) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
    }

    private static String fixml(String service, String arguments) {
        return """
                <FIXML xmlns="http://www.finacle.com/fixml"><Header><RequestHeader><MessageKey>
                <RequestUUID>U1</RequestUUID><ServiceRequestId>%1$s</ServiceRequestId></MessageKey></RequestHeader></Header>
                <Body><%1$sRequest><%1$sRq>%2$s</%1$sRq></%1$sRequest></Body></FIXML>""".formatted(service, arguments);
    }

    private static String part(String account, String flag) {
        return """
                <PartTrnRec><AcctId><AcctId>%s</AcctId></AcctId><CreditDebitFlg>%s</CreditDebitFlg>
                <TrnAmt><amountValue>10.50</amountValue><currencyCode>NGN</currencyCode></TrnAmt>
                <PartTrnRmks>7-1</PartTrnRmks><ValueDt>2027-01-04T00:00:00.000</ValueDt></PartTrnRec>""".formatted(account, flag);
    }
}
