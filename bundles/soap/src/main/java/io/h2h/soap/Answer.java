package io.h2h.soap;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.xml.XmlEscapers;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.host.partner.FileStatus;
import io.h2h.host.partner.Page;
import io.h2h.host.partner.Uploads;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One response envelope, with its elements in the order of {@code payments.wsdl}. */
final class Answer {
    private final StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    private final Deque<String> open = new ArrayDeque<>();

    private Answer() {
        start("soap:Envelope", " xmlns:soap=\"" + Envelope.SOAP + "\"").start("soap:Body");
    }

    static Answer to(String operation) {
        return new Answer().startOwn(operation + "Response");
    }

    static Answer fault(Fault fault) {
        String sentence = String.valueOf(fault.getMessage());
        Answer answer = fault(fault.faultCode(), sentence);
        return fault.code().isEmpty()
                ? answer
                : answer.start("detail")
                        .startOwn("Problem")
                        .start("reason")
                        .field("code", fault.code())
                        .field("detail", sentence)
                        .end()
                        .field("retryable", false);
    }

    static Answer fault(Problem problem) {
        boolean retryable = problem.code().retryable();
        return fault(retryable ? "Server" : "Client", problem.detail())
                .start("detail")
                .startOwn("Problem")
                .reason(problem)
                .field("retryable", retryable);
    }

    private static Answer fault(String faultCode, String sentence) {
        return new Answer()
                .start("soap:Fault")
                .field("faultcode", "soap:" + faultCode)
                .field("faultstring", sentence);
    }

    Answer receipt(Uploads.Receipt receipt) {
        return start("receipt")
                .field("id", receipt.fileId())
                .field("name", receipt.name())
                .field("correlationId", receipt.correlationId());
    }

    Answer file(FileStatus file) {
        start("file")
                .field("id", file.id())
                .field("name", file.name())
                .optional("messageId", file.messageId())
                .field("correlationId", file.correlationId())
                .field("receivedAt", file.receivedAt())
                .field("state", file.state())
                .field("status", file.status());
        file.counts()
                .forEach((status, count) -> start("count")
                        .field("status", status)
                        .field("payments", count)
                        .end());
        return reason(file.reason());
    }

    Answer page(Page<PaymentResult> page) {
        start("page");
        page.items().forEach(this::payment);
        return optional("next", page.next());
    }

    Answer payment(PaymentResult result) {
        Payment payment = result.payment();
        return start("payment")
                .field("id", result.id())
                .optional("reference", payment.reference())
                .field("debitAccount", payment.debtor().account())
                .field("creditAccount", payment.creditor().account())
                .optional("beneficiaryName", payment.creditor().name())
                .field("amount", payment.amount().toPlainString())
                .field("currency", payment.currency())
                .optional(
                        "valueDate",
                        payment.valueDate().equals(Payment.NO_DATE)
                                ? null
                                : payment.valueDate().toString())
                .field("status", result.status())
                .optional("coreReference", result.coreReference())
                .reason(result.reason())
                .end();
    }

    /** Closes whatever is open. */
    byte[] toBytes() {
        while (!open.isEmpty()) {
            end();
        }
        return xml.toString().getBytes(UTF_8);
    }

    private Answer reason(@Nullable Problem reason) {
        return reason == null
                ? this
                : start("reason")
                        .field("code", reason.code())
                        .field("isoReason", reason.isoReason())
                        .field("detail", reason.detail())
                        .field("advice", reason.code().advice())
                        .end();
    }

    private Answer optional(String name, @Nullable String value) {
        return value == null || value.isEmpty() ? this : field(name, value);
    }

    private Answer field(String name, Object value) {
        start(name).xml.append(XmlEscapers.xmlContentEscaper().escape(value.toString()));
        return end();
    }

    private Answer startOwn(String name) {
        return start(name, " xmlns=\"" + Envelope.PAYMENTS + "\"");
    }

    private Answer start(String name) {
        return start(name, "");
    }

    private Answer start(String name, String attributes) {
        xml.append('<').append(name).append(attributes).append('>');
        open.push(name);
        return this;
    }

    private Answer end() {
        xml.append("</").append(open.pop()).append('>');
        return this;
    }
}
