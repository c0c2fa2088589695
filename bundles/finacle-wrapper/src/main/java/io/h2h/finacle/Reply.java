package io.h2h.finacle;

import io.h2h.api.ErrorCode;
import io.h2h.api.banking.AccountInfo;
import io.h2h.api.banking.InquiryOutcome;
import io.h2h.api.banking.Posting;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the core's answer to one request proves. */
final class Reply {
    private static final int MAX_TRN_ID_CHARS = 40;
    private static final int DATE_CHARS = 10;
    private static final Pattern DECIMAL = Pattern.compile("[+-]?\\d{1,24}(\\.\\d{1,8})?([eE][+-]?\\d{1,2})?");

    private final XmlElement fixml;
    private final String status;
    private final Findings findings;

    private Reply(XmlElement fixml, ErrorMap errors) {
        this.fixml = fixml;
        this.status = fixml.value("Header", "ResponseHeader", "HostTransaction", "Status");
        this.findings = new Findings(fixml, errors);
    }

    /** Throws unless the bytes are a FIXML reply to this very request. */
    static Reply read(byte[] body, Request request, XmlParser parser, ErrorMap errors) throws IOException {
        XmlElement root = parser.parse(body);
        XmlElement fixml = request.dialect().isSoap() ? unwrap(root, parser) : root;
        if (!fixml.name().equals("FIXML")) {
            throw new IOException("the reply is not FIXML but " + fixml.name());
        }
        if (!fixml.value("Header", "ResponseHeader", "RequestMessageKey", "RequestUUID")
                .equals(request.uuid())) {
            throw new IOException("the reply does not carry our RequestUUID");
        }
        return new Reply(fixml, errors);
    }

    /** The date and the id, since the core uses an id again on another day. Null unless the posting is confirmed. */
    @Nullable
    String postingReference() {
        List<XmlElement> identifiers = fixml.all("Body", "XferTrnAddResponse", "XferTrnAddRs", "TrnIdentifier");
        return succeeded() && identifiers.size() == 1 ? referenceIn(identifiers.get(0)) : null;
    }

    /** What the inquiry script found. Only a clean answer that names this very payment says anything. */
    InquiryOutcome inquiryOutcome(Posting posting) {
        List<XmlElement> answers =
                fixml.all("Body", RequestWriter.SCRIPT + "Response", RequestWriter.SCRIPT + "_CustomData");
        if (!succeeded() || answers.size() != 1) {
            return new InquiryOutcome.Unknown(describe());
        }
        XmlElement answer = answers.get(0);
        if (!answer.value("PaymentId").equals(posting.paymentId())) {
            return new InquiryOutcome.Unknown("the script's answer does not name this payment");
        }
        String result = answer.value("Result");
        if (result.equals("NOT_FOUND") && findings.transactionIds().isEmpty()) {
            return new InquiryOutcome.NotFound();
        }
        String reference = referenceIn(answer);
        if (!result.equals("POSTED") || reference == null) {
            return new InquiryOutcome.Unknown("the script's result is '" + result + "', with " + findings.describe());
        }
        String amount = answer.value("Amount");
        boolean same = DECIMAL.matcher(amount).matches()
                && new BigDecimal(amount).compareTo(posting.payment().amount()) == 0
                && answer.value("Currency").equals(posting.payment().currency());
        return same
                ? new InquiryOutcome.Posted(reference)
                : new InquiryOutcome.Unknown("posting " + reference + " has another amount or currency");
    }

    private static @Nullable String referenceIn(XmlElement identifier) {
        String id = identifier.value("TrnId");
        if (id.isEmpty() || id.length() > MAX_TRN_ID_CHARS || !XmlText.arrivesUnchanged(id)) {
            return null;
        }
        String date = identifier.value("TrnDt");
        return date.length() < DATE_CHARS || !XmlText.arrivesUnchanged(date)
                ? id
                : date.substring(0, DATE_CHARS) + "/" + id;
    }

    /** Null unless it is certain that no money moved. */
    @Nullable
    ErrorCode rejection() {
        return hasHostStatus() && findings.transactionIds().isEmpty() ? findings.rejection() : null;
    }

    /** Whether the core dealt with the request, whatever it made of it. */
    boolean isHostsAnswer() {
        return hasHostStatus() && !findings.hasGeneralError();
    }

    @Nullable
    AccountInfo availableBalance(String accountId) {
        for (XmlElement balance : fixml.all("Body", "BalInqResponse", "BalInqRs", "AcctBal")) {
            String amount = balance.value("BalAmt", "amountValue");
            String currency = balance.value("BalAmt", "currencyCode");
            if (succeeded()
                    && balance.value("BalType").equals("AVAIL")
                    && DECIMAL.matcher(amount).matches()
                    && !currency.isEmpty()) {
                return new AccountInfo(accountId, currency, new BigDecimal(amount));
            }
        }
        return null;
    }

    /** For operators, never for partners. */
    String describe() {
        return "the core answered with status '" + status + "', " + findings.describe();
    }

    private boolean hasHostStatus() {
        return status.equals("SUCCESS") || status.equals("FAILURE");
    }

    private boolean succeeded() {
        return status.equals("SUCCESS") && findings.isClean();
    }

    private static XmlElement unwrap(XmlElement envelope, XmlParser parser) throws IOException {
        List<XmlElement> bodies = envelope.all("Body");
        if (!envelope.name().equals("Envelope") || bodies.size() != 1) {
            throw new IOException("the reply is not a SOAP envelope");
        }
        XmlElement response = onlyChild(bodies.get(0), "executeServiceResponse");
        XmlElement result = onlyChild(response, "executeServiceReturn", "return");
        return result.children().isEmpty() ? parser.parse(result.text()) : onlyChild(result, "FIXML");
    }

    private static XmlElement onlyChild(XmlElement parent, String... names) throws IOException {
        List<XmlElement> children = parent.children();
        if (children.size() != 1 || !List.of(names).contains(children.get(0).name())) {
            throw new IOException("the reply's " + parent.name() + " holds "
                    + children.stream().map(XmlElement::name).toList() + " where only " + names[0] + " belongs");
        }
        return children.get(0);
    }
}
