package io.h2h.finacle;

import static io.h2h.finacle.XmlText.field;

import io.h2h.api.ErrorCode;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.api.banking.Posting;
import io.h2h.api.banking.PostingBatch;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;

/** Writes requests as this bank's Finacle wants them. */
final class RequestWriter {
    static final String TRANSFER = "XferTrnAdd";
    static final String BALANCE = "BalInq";
    static final String SCRIPT = "executeFinacleScript";
    static final List<String> KEYS = Stream.concat(
                    RequestHeader.KEYS.stream(),
                    Stream.of(
                            "dialect",
                            "trnType",
                            "trnSubType",
                            "maxParticulars",
                            "maxRemarks",
                            "inquiryScript",
                            "customData." + TRANSFER,
                            "customData." + BALANCE))
            .toList();

    private static final int MAX_ACCOUNT_CHARS = 64;

    private enum Side {
        DEBIT,
        CREDIT
    }

    /** A value that would reach the core changed. It is refused, since a changed one could move the wrong money. */
    static final class Unwritable extends Exception {
        private static final long serialVersionUID = 1L;

        private final ErrorCode code;
        private final String sentence;

        Unwritable(ErrorCode code, String sentence) {
            super(sentence);
            this.code = code;
            this.sentence = sentence;
        }

        ErrorCode code() {
            return code;
        }

        String sentence() {
            return sentence;
        }
    }

    private final Dialect dialect;
    private final RequestHeader header;
    private final String transferHeader;
    private final String transferCustomData;
    private final String balanceCustomData;
    private final int maxParticulars;
    private final int maxRemarks;
    private final String inquiryScript;

    RequestWriter(Settings settings) {
        dialect = Dialect.valueOf(
                settings.choice("dialect", "http", "http", "soap10", "soap11").toUpperCase(Locale.ROOT));
        header = new RequestHeader(settings, dialect);
        StringBuilder types = new StringBuilder("<XferTrnHdr>");
        field(types, "TrnType", settings.text("trnType", "T"));
        field(types, "TrnSubType", settings.text("trnSubType", "CI"));
        transferHeader = types + "</XferTrnHdr>";
        transferCustomData = customData(settings, TRANSFER);
        balanceCustomData = customData(settings, BALANCE);
        maxParticulars = (int) settings.number("maxParticulars", 50, 1, 1000);
        maxRemarks = (int) settings.number("maxRemarks", 30, 1, 1000);
        inquiryScript = settings.text("inquiryScript", "");
    }

    Request transfer(Posting posting, Instant now) throws NothingSent, Unwritable {
        Payment payment = posting.payment();
        String terms = terms(payment, payment.amount(), particulars(payment), posting.paymentId());
        StringBuilder xml = new StringBuilder(1024).append(transferHeader).append("<XferTrnDetail>");
        leg(xml, Side.DEBIT, posting.debitAccountId(), terms);
        leg(xml, Side.CREDIT, posting.creditAccountId(), terms);
        return request(TRANSFER, xml.append("</XferTrnDetail>"), transferCustomData, now);
    }

    Request transfer(PostingBatch batch, Instant now) throws NothingSent, Unwritable {
        List<Posting> credits = batch.credits();
        Payment first = credits.get(0).payment();
        String title = (first.batchId() + " (" + credits.size() + " payments)").strip();
        StringBuilder xml = new StringBuilder(400 * (credits.size() + 2))
                .append(transferHeader)
                .append("<XferTrnDetail>");
        leg(xml, Side.DEBIT, batch.debitAccountId(), terms(first, batch.total(), title, batch.id()));
        for (Posting credit : credits) {
            Payment payment = credit.payment();
            leg(
                    xml,
                    Side.CREDIT,
                    credit.creditAccountId(),
                    terms(payment, payment.amount(), particulars(payment), credit.paymentId()));
        }
        return request(TRANSFER, xml.append("</XferTrnDetail>"), transferCustomData, now);
    }

    boolean hasRoomForBatchIds() {
        return maxRemarks >= PostingBatch.MAX_ID_CHARS;
    }

    Request balance(String accountId, Instant now) throws Unwritable {
        StringBuilder xml = new StringBuilder();
        account(xml, accountId, ErrorCode.FIN_004);
        return request(BALANCE, xml, balanceCustomData, now);
    }

    boolean hasInquiryScript() {
        return !inquiryScript.isEmpty();
    }

    Request postingInquiry(Posting posting, Instant now) {
        StringBuilder xml = new StringBuilder("<ExecuteFinacleScriptInputVO>");
        field(xml, "requestId", inquiryScript).append("</ExecuteFinacleScriptInputVO><" + SCRIPT + "_CustomData>");
        field(xml, "PaymentId", posting.paymentId());
        field(xml, "DebitAcctId", posting.debitAccountId());
        field(xml, "ValueDt", posting.payment().valueDate() + "T00:00:00.000");
        return document(SCRIPT, xml.append("</" + SCRIPT + "_CustomData>"), now);
    }

    String withoutSecrets(String text) {
        return header.withoutSecrets(text);
    }

    private Request request(String service, CharSequence arguments, String customData, Instant now) {
        return document(service, "<" + service + "Rq>" + arguments + "</" + service + "Rq>" + customData, now);
    }

    private Request document(String service, CharSequence body, Instant now) {
        String uuid = UUID.randomUUID().toString();
        StringBuilder xml = new StringBuilder(2560)
                .append("<?xml version=\"1.0\" encoding=\"UTF-8\"?><FIXML xmlns=\"http://www.finacle.com/fixml\"")
                .append(" xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\"")
                .append(" xsi:schemaLocation=\"http://www.finacle.com/fixml " + service + ".xsd\">");
        header.write(xml, uuid, service, now);
        xml.append("<Body><" + service + "Request>").append(body).append("</" + service + "Request></Body></FIXML>");
        return new Request(uuid, dialect.wrap(xml.toString()), dialect);
    }

    private static void leg(StringBuilder xml, Side side, String accountId, String terms) throws Unwritable {
        account(xml.append("<PartTrnRec>"), accountId, side == Side.DEBIT ? ErrorCode.VAL_003 : ErrorCode.VAL_002);
        field(xml, "CreditDebitFlg", side == Side.DEBIT ? "D" : "C")
                .append(terms)
                .append("</PartTrnRec>");
    }

    /** A leg's fields after its account and side, in the payment's currency and on its date. */
    private String terms(Payment payment, BigDecimal amount, String particulars, String id)
            throws NothingSent, Unwritable {
        if (id.length() > maxRemarks) {
            throw new NothingSent("the payment id is longer than maxRemarks, " + maxRemarks);
        }
        StringBuilder xml = new StringBuilder(320).append("<TrnAmt>");
        field(xml, "amountValue", exactly(amount, payment.currency()));
        field(xml, "currencyCode", payment.currency()).append("</TrnAmt>");
        field(xml, "TrnParticulars", cut(particulars));
        field(xml, "PartTrnRmks", id);
        return field(xml, "ValueDt", payment.valueDate() + "T00:00:00.000").toString();
    }

    private static String particulars(Payment payment) {
        return payment.narrative().isBlank() ? payment.reference() : payment.narrative();
    }

    private String cut(String text) {
        return text.codePointCount(0, text.length()) <= maxParticulars
                ? text
                : text.substring(0, text.offsetByCodePoints(0, maxParticulars));
    }

    private static void account(StringBuilder xml, String accountId, ErrorCode ifUnusable) throws Unwritable {
        if (accountId.isBlank() || accountId.length() > MAX_ACCOUNT_CHARS || !XmlText.arrivesUnchanged(accountId)) {
            throw new Unwritable(ifUnusable, "the account number is empty, too long or not plain text.");
        }
        field(xml.append("<AcctId>"), "AcctId", accountId).append("</AcctId>");
    }

    private static String exactly(BigDecimal amount, String currency) throws Unwritable {
        try {
            int digits = Currency.getInstance(currency).getDefaultFractionDigits();
            if (digits >= 0 && amount.signum() > 0) {
                return amount.setScale(digits, RoundingMode.UNNECESSARY).toPlainString();
            }
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw notPayable(amount, currency);
        }
        throw notPayable(amount, currency);
    }

    private static Unwritable notPayable(BigDecimal amount, String currency) {
        return new Unwritable(
                ErrorCode.VAL_004, "amount " + Problem.quote(amount + " " + currency) + " cannot be paid exactly.");
    }

    private static String customData(Settings settings, String service) {
        String key = "customData." + service;
        if (!settings.has(key)) {
            return "";
        }
        String element = "<" + service + "_CustomData>" + settings.text(key) + "</" + service + "_CustomData>";
        try {
            new XmlParser(1).parse(element);
        } catch (IOException e) {
            throw new InvalidSetting(key, "must be XML elements: " + e.getMessage());
        }
        return element;
    }
}
