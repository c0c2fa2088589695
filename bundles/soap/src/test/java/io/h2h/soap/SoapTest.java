package io.h2h.soap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.io.Resources;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import javax.tools.ToolProvider;
import org.apache.cxf.tools.common.ToolContext;
import org.apache.cxf.tools.wsdlto.WSDLToJava;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SoapTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private final ScriptedGateway gateway = new ScriptedGateway();
    private final Random random = new Random(11);

    @BeforeEach
    void start() throws Exception {
        gateway.server.start();
    }

    @AfterEach
    void stop() throws Exception {
        gateway.server.stop();
    }

    @Test
    void aClientGeneratedFromTheServedWsdlUsesEveryOperation(@TempDir Path folder) throws Exception {
        URL wsdl = URI.create(address() + "?wsdl").toURL();
        new WSDLToJava(new String[] {"-p", "generated", "-d", folder.toString(), wsdl.toString()})
                .run(new ToolContext());
        Path program = Files.write(
                folder.resolve("PartnerProgram.java"),
                Resources.toByteArray(Resources.getResource(SoapTest.class, "PartnerProgram.java")));
        String[] javac = {
            "-proc:none",
            "-encoding",
            "UTF-8",
            "-sourcepath",
            folder.toString(),
            program.toString(),
            folder.resolve("generated/package-info.java").toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac))
                .isZero();
        byte[] content = bytes(1_000_000);

        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            @SuppressWarnings("unchecked")
            BiFunction<URL, byte[], List<String>> partner = (BiFunction<URL, byte[], List<String>>)
                    loader.loadClass("PartnerProgram").getConstructor().newInstance();
            assertThat(partner.apply(wsdl, content))
                    .containsExactly(
                            "Löhne <&>.csv.pgp", "RJCT 2", "RJCT 10.50 2027-01-04", "AM04", "INV-1 1", "NOT_FOUND");
        }
        assertThat(gateway.files.get("key-1")).isEqualTo(content);
    }

    @Test
    void contentOfAnyLengthArrivesWholeHoweverItIsLaidOut() throws Exception {
        for (int size : new int[] {1, 2, 3, 12_286, 12_287, 12_288, 12_289, 24_576, 400_000}) {
            byte[] content = bytes(size);
            String lines = Base64.getMimeEncoder().encodeToString(content);
            for (String text : List.of(
                    Base64.getEncoder().encodeToString(content),
                    "\n  " + lines.replace("\r", "&#13;") + "<!-- end -->\n",
                    "<![CDATA[" + lines + "]]>",
                    "<![CDATA[" + Base64.getEncoder().encodeToString(content) + "]]>")) {
                assertThat(read(upload(text).getBytes(UTF_8))).isEqualTo(content);
            }
        }
    }

    @Test
    void aRequestThatIsCutShortOrDamagedNeverEndsInAnythingButAFault() {
        byte[] whole = upload("QUJDRA==").getBytes(UTF_8);
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThat(catchThrowable(() -> read(cut))).isInstanceOf(Fault.class);
        }
        for (int run = 0; run < 1000; run++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(whole.length)] = (byte) random.nextInt(128);
            Throwable thrown = catchThrowable(() -> read(damaged));
            assertThat(thrown == null || thrown instanceof Fault)
                    .as("%s", thrown)
                    .isTrue();
        }
    }

    @Test
    void badRequestsGetAFaultThatNamesTheCauseAndStoreNothing(@TempDir Path folder) throws Exception {
        Path secret = Files.writeString(folder.resolve("secret"), "QUJD");
        String good = upload("QUJD");
        String header = "<s:Header><Security s:mustUnderstand='1'/></s:Header><s:Body>";
        Map<String, String> causes = Map.ofEntries(
                Map.entry("<!DOCTYPE a [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]>" + upload("&e;"), "DOCTYPE"),
                Map.entry(good.replace(Envelope.SOAP, "http://www.w3.org/2003/05/soap-envelope"), "VersionMismatch"),
                Map.entry(good.replace("<s:Body>", header), "soap:MustUnderstand"),
                Map.entry(good.replace("<name>", "<name>b</name><name>"), "name is given twice"),
                Map.entry(good.replace("<name>", "<partner>RIVAL</partner><name>"), "no element 'partner'"),
                Map.entry(good.replace("</content>", "</content><name>b</name>"), "follows the end"),
                Map.entry(good.replace("</s:Envelope>", ""), "not well-formed"),
                Map.entry(good.replace("<name>", "<!--" + " ".repeat(140_000) + "--><name>"), "FILE_005"),
                Map.entry(upload("QUJ"), "base64"),
                Map.entry(upload("QQ==QUJD"), "base64"),
                Map.entry(upload("QUJ\u0141"), "base64"),
                Map.entry(envelope("Pay", ""), "no operation 'Pay'"),
                Map.entry(envelope("SubmitPayment", "<order/>"), "needs an idempotencyKey"),
                Map.entry(envelope("ListPayments", "<fileId>F1</fileId><limit>x</limit>"), "limit 'x'"));
        for (Map.Entry<String, String> cause : causes.entrySet()) {
            HttpResponse<String> answer = post(cause.getKey().getBytes(UTF_8), "text/xml");
            assertThat(answer.statusCode()).isEqualTo(500);
            assertThat(answer.body()).contains(cause.getValue()).doesNotContain("soap:Server");
        }
        assertThat(gateway.files).isEmpty();
    }

    @Test
    void theEncodingComesFromTheContentTypeOrTheDocument() throws Exception {
        String request = upload("QUJD").replace("a.pgp", "Löhne");
        for (HttpResponse<String> answer : List.of(
                post(request.getBytes(ISO_8859_1), "text/xml; charset=ISO-8859-1"),
                post(request.getBytes(UTF_16), "text/xml"),
                post(("\uFEFF" + request).getBytes(UTF_8), "text/xml; charset=\"utf-8\""))) {
            assertThat(answer.body()).contains("<name>Löhne</name>");
        }
        assertThat(post(request.getBytes(UTF_8), "text/xml; charset=none").body())
                .contains("soap:Client");
    }

    @Test
    void theBanksOwnFailureIsAServerFaultThatTellsNothing() throws Exception {
        gateway.outage = new GatewayException(ErrorCode.SYS_004, "db7.bank.example said no");
        assertThat(post(envelope("GetFileStatus", "<fileId>F1</fileId>").getBytes(UTF_8), "text/xml")
                        .body())
                .contains("soap:Server", "SYS_004", "<retryable>true")
                .doesNotContain("db7");
    }

    private static byte[] read(byte[] request) throws Exception {
        Envelope envelope = new Envelope(new ByteArrayInputStream(request), null);
        envelope.textsBefore("content", List.of("name"));
        return new FileContent(envelope).readAllBytes();
    }

    private HttpResponse<String> post(byte[] body, String type) throws Exception {
        return HTTP.send(
                HttpRequest.newBuilder(address())
                        .header("Content-Type", type)
                        .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private URI address() {
        return gateway.server.getURI().resolve(SoapHandler.PATH);
    }

    private byte[] bytes(int size) {
        byte[] bytes = new byte[size];
        random.nextBytes(bytes);
        return bytes;
    }

    private static String upload(String content) {
        return envelope("SubmitFile", "<name>a.pgp</name><content>" + content + "</content>");
    }

    private static String envelope(String operation, String fields) {
        return "<s:Envelope xmlns:s='" + Envelope.SOAP + "'><s:Body><" + operation + " xmlns='" + Envelope.PAYMENTS
                + "'>" + fields + "</" + operation + "></s:Body></s:Envelope>";
    }
}
