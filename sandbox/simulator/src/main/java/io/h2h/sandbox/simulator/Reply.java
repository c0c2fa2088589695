package io.h2h.sandbox.simulator;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.Optional;

/** Writes the answer to one request, in the request's dialect. */
final class Reply {
    private static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS");
    private static final Map<String, String> DESCRIPTIONS = Map.of(
            "GF3", "The account is frozen",
            "GF4", "The account is closed",
            "E0015", "Insufficient funds",
            "9999", "A system error has occurred",
            "SYS", "A runtime error has occurred");

    private final Request request;
    private final LocalDateTime now = LocalDateTime.now(ZoneOffset.UTC);

    Reply(Request request) {
        this.request = request;
    }

    /** The real core pads its ids on the left. */
    String posted(String trnId) {
        String date = field("TrnDt", TIME.format(now.toLocalDate().atStartOfDay()));
        return success(element("TrnIdentifier", date + field("TrnId", "  " + trnId)), "");
    }

    String balance(String account, Ledger.Balance balance) {
        String amount = element(
                "BalAmt",
                field("amountValue", balance.amount().toPlainString()) + field("currencyCode", balance.currency()));
        return success(
                element("AcctId", field("AcctId", account) + field("AcctCurr", balance.currency()))
                        + element("AcctBal", field("BalType", "LEDGER") + amount)
                        + element("AcctBal", field("BalType", "AVAIL") + amount),
                "");
    }

    /** The ledger keeps no posting date, so there is no {@code TrnDt}. */
    String found(String paymentId, Optional<Ledger.Posting> posting) {
        String result = posting.map(found -> field("Result", "POSTED")
                        + field("TrnId", found.trnId())
                        + field("Amount", found.amount())
                        + field("Currency", found.currency()))
                .orElse(field("Result", "NOT_FOUND"));
        return document(
                "SUCCESS",
                element(
                        "executeFinacleScriptResponse",
                        element("ExecuteFinacleScriptOutputVO", "")
                                + element("executeFinacleScript_CustomData", field("PaymentId", paymentId) + result)));
    }

    String error(String code) {
        String description = DESCRIPTIONS.getOrDefault(code, "Refused");
        return switch (code) {
            case "E0015" -> success("", field("ErrorCode", code) + field("ErrorDesc", description));
            case "9999" -> failure("FISystemException", "SE", code, description);
            default -> failure("FIBusinessException", "BE", code, description);
        };
    }

    /** The code is the simulator's own: the real core's are not public. */
    String invalid(String description) {
        return failure("FIBusinessException", "BE", "SIM1", description);
    }

    private String success(String result, String customData) {
        String service = request.service();
        return document(
                "SUCCESS",
                element(
                        service + "Response",
                        element(service + "Rs", result) + element(service + "_CustomData", customData)));
    }

    private String failure(String exception, String type, String code, String description) {
        String detail = field("ErrorCode", code)
                + field("ErrorDesc", description)
                + field("ErrorSource", "")
                + field("ErrorType", type);
        return document("FAILURE", element("Error", element(exception, element("ErrorDetail", detail))));
    }

    private String document(String status, String body) {
        String key =
                echo("RequestUUID") + echo(request.serviceField()) + echo("ServiceRequestVersion") + echo("ChannelId");
        String header = element("RequestMessageKey", key)
                + element("ResponseMessageInfo", field("MessageDateTime", TIME.format(now)))
                + transaction("UBUSTransaction", status.equals("FAILURE") ? "FAILED" : "null")
                + transaction("HostTransaction", status)
                + transaction("HostParentTransaction", "null");
        String fixml = "<FIXML xmlns=\"" + Request.FIXML + "\">" + element("Header", element("ResponseHeader", header))
                + element("Body", body) + "</FIXML>";
        // Between them, the two SOAP dialects show both result names and both ways to carry the document.
        return switch (request.soapNamespace()) {
            case Request.FI_10 -> envelope(field("executeServiceReturn", DECLARATION + fixml));
            case Request.FI_11 -> envelope(element("return", fixml));
            default -> DECLARATION + fixml;
        };
    }

    private String envelope(String result) {
        return DECLARATION + "<soap:Envelope xmlns:soap=\"" + Request.ENVELOPE + "\"><soap:Body>"
                + "<fi:executeServiceResponse xmlns:fi=\"" + request.soapNamespace() + "\">" + result
                + "</fi:executeServiceResponse></soap:Body></soap:Envelope>";
    }

    private String echo(String name) {
        return field(name, request.key(name));
    }

    private static String transaction(String name, String status) {
        return element(name, field("Id", "null") + field("Status", status));
    }

    private static String field(String name, String text) {
        return element(name, text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"));
    }

    private static String element(String name, String xml) {
        return "<" + name + ">" + xml + "</" + name + ">";
    }
}
