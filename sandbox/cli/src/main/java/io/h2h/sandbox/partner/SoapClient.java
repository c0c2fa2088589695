package io.h2h.sandbox.partner;

import io.h2h.sandbox.payments.PaymentOrder;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;

/** A partner's end of the SOAP API. Answers are kept as text, so that a benchmark's client costs little. */
public record SoapClient(String httpUrl, String token) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Duration ANSWER_LIMIT = Duration.ofMinutes(5);

    /** A response or a fault. */
    public record Reply(int httpStatus, String xml) {
        /** The first element of this name, still escaped; empty if there is none. */
        public String text(String element) {
            int start = xml.indexOf("<" + element + ">");
            return start < 0 ? "" : xml.substring(start + element.length() + 2, xml.indexOf("</" + element, start));
        }
    }

    public Reply submitFile(String key, String name, Path sealed) throws IOException {
        return call(
                "SubmitFile",
                field("name", name)
                        + field("idempotencyKey", key)
                        + field("content", Base64.getEncoder().encodeToString(Files.readAllBytes(sealed))));
    }

    public Reply submitPayment(String key, PaymentOrder payment) {
        return call(
                "SubmitPayment",
                field("idempotencyKey", key)
                        + "<order>"
                        + field("reference", payment.reference())
                        + field("debitAccount", payment.debitAccount())
                        + field("creditAccount", payment.creditAccount())
                        + field("creditBank", payment.creditBank())
                        + field("beneficiaryName", payment.beneficiaryName())
                        + field("amount", payment.amount().toPlainString())
                        + field("currency", payment.currency())
                        + field("valueDate", payment.valueDate().toString())
                        + field("narrative", payment.narrative())
                        + "</order>");
    }

    /** An operation that takes one id. */
    public Reply ask(String operation, String idName, String id) {
        return call(operation, field(idName, id));
    }

    private Reply call(String operation, String fields) {
        String envelope = "<s:Envelope xmlns:s='http://schemas.xmlsoap.org/soap/envelope/'><s:Body><" + operation
                + " xmlns='urn:h2h:payments:v1'>" + fields + "</" + operation + "></s:Body></s:Envelope>";
        HttpResponse<String> response = HTTP.sendAsync(
                        HttpRequest.newBuilder(URI.create(httpUrl + "/soap/v1"))
                                .header("Authorization", "Bearer " + token)
                                .header("Content-Type", "text/xml; charset=utf-8")
                                .timeout(ANSWER_LIMIT)
                                .POST(HttpRequest.BodyPublishers.ofString(envelope))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
        return new Reply(response.statusCode(), response.body());
    }

    private static String field(String name, String text) {
        return "<" + name + ">"
                + text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + "</" + name + ">";
    }
}
