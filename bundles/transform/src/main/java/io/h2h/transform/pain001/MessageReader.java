package io.h2h.transform.pain001;

import io.h2h.api.ErrorCode;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.banking.BatchBooking;
import io.h2h.api.format.DeclaredTotals;
import io.h2h.api.format.PaymentSink;
import io.h2h.transform.PlainDecimal;
import io.h2h.transform.Verdict;
import io.h2h.transform.xml.Children;
import io.h2h.transform.xml.ContentModel;
import io.h2h.transform.xml.XmlCursor;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a Document down to its batches' headers. The content models are the union of versions .03 to .12. */
final class MessageReader {
    private static final ContentModel DOCUMENT = new ContentModel("CstmrCdtTrfInitn");
    private static final ContentModel MESSAGE = new ContentModel("GrpHdr PmtInf+ SplmtryData*");
    private static final ContentModel HEADER =
            new ContentModel("MsgId CreDtTm Authstn* NbOfTxs CtrlSum? InitgPty FwdgAgt? InitnSrc?");
    private static final ContentModel BATCH = new ContentModel(
            "PmtInfId PmtMtd ReqdAdvcTp? BtchBookg? NbOfTxs? CtrlSum? PmtTpInf? ReqdExctnDt PoolgAdjstmntDt? Dbtr"
                    + " DbtrAcct DbtrAgt DbtrAgtAcct? InstrForDbtrAgt? UltmtDbtr? ChrgBr? ChrgsAcct? ChrgsAcctAgt?"
                    + " CdtTrfTxInf+");
    private static final ContentModel DATE_CHOICE = new ContentModel("Dt|DtTm");
    private static final Pattern COUNT = Pattern.compile("[0-9]{1,15}");
    private static final Set<String> TRUE = Set.of("true", "1");
    private static final int MAX_ID_CHARS = 35;

    private final XmlCursor xml;
    private final MessageVersion version;
    private final PaymentSink sink;
    private String lastBatchId = "";
    private long batches;

    MessageReader(XmlCursor xml, MessageVersion version, PaymentSink sink) {
        this.xml = xml;
        this.version = version;
        this.sink = sink;
    }

    void read() throws IOException {
        for (Children document = xml.children(DOCUMENT); document.next(); ) {
            for (Children parts = xml.children(MESSAGE); parts.next(); ) {
                xml.startRecord();
                switch (xml.name()) {
                    case "GrpHdr" -> readHeader();
                    case "PmtInf" -> readBatch();
                    default -> xml.skip();
                }
            }
        }
    }

    private void readHeader() throws IOException {
        int line = xml.line();
        Long count = null;
        BigDecimal sum = null;
        for (Children parts = xml.children(HEADER); parts.next(); ) {
            switch (xml.name()) {
                case "MsgId" -> sink.identify(version.name(), readId());
                case "NbOfTxs" -> count = readCount();
                case "CtrlSum" -> sum = readSum();
                default -> xml.skip();
            }
        }
        sink.declareFile(new DeclaredTotals(count, sum, line));
    }

    private void readBatch() throws IOException {
        int line = xml.line();
        String id = "";
        Long count = null;
        BigDecimal sum = null;
        LocalDate valueDate = Payment.NO_DATE;
        Verdict verdict = new Verdict();
        Details details = new Details(xml, Map.of());
        PartyReader debtor = new PartyReader(xml, PartyReader.Side.DEBTOR, details, verdict);
        Children parts = xml.children(BATCH);
        while (parts.next() && !xml.name().equals("CdtTrfTxInf")) {
            switch (xml.name()) {
                case "PmtInfId" -> id = readId();
                case "PmtMtd" -> readMethod(verdict);
                case "BtchBookg" -> details.add(BatchBooking.WISH, Boolean.toString(TRUE.contains(xml.text())));
                case "NbOfTxs" -> count = readCount();
                case "CtrlSum" -> sum = readSum();
                case "ReqdExctnDt" -> valueDate = readExecutionDate(details, verdict);
                case "Dbtr" -> debtor.readIdentity();
                case "DbtrAcct" -> debtor.readAccount();
                case "DbtrAgt" -> debtor.readBank();
                default -> details.readOrSkip();
            }
        }
        batches++;
        details.add(BatchBooking.BATCH_NUMBER, id.equals(lastBatchId) ? Long.toString(batches) : "");
        lastBatchId = id;
        sink.startBatch(id, new DeclaredTotals(count, sum, line));
        Batch batch = new Batch(id, debtor.party(), debtor.accountCurrency(), valueDate, details.all(), verdict);
        do {
            new TransactionReader(xml, batch).readInto(sink);
        } while (parts.next());
    }

    private void readMethod(Verdict verdict) throws IOException {
        String method = xml.text();
        if (method.equals("CHK")) {
            verdict.refuse(ErrorCode.VAL_015, "PmtMtd 'CHK' asks for a cheque; only transfers are carried out.");
        } else if (!method.equals("TRF") && !method.equals("TRA")) {
            throw xml.invalid("PmtMtd " + Problem.quote(method) + " is not TRF, TRA or CHK.");
        }
    }

    private LocalDate readExecutionDate(Details details, Verdict verdict) throws IOException {
        if (!version.wrapsExecutionDate()) {
            return date(xml.text(), DateTimeFormatter.ISO_DATE, verdict);
        }
        LocalDate date = Payment.NO_DATE;
        for (Children choice = xml.children(DATE_CHOICE); choice.next(); ) {
            boolean timed = xml.name().equals("DtTm");
            String text = xml.text();
            date = date(text, timed ? DateTimeFormatter.ISO_DATE_TIME : DateTimeFormatter.ISO_DATE, verdict);
            details.add("requestedTime", timed ? text : "");
        }
        return date;
    }

    private static LocalDate date(String text, DateTimeFormatter format, Verdict verdict) {
        try {
            return LocalDate.parse(text, format);
        } catch (DateTimeParseException e) {
            verdict.refuse(ErrorCode.VAL_009, "ReqdExctnDt " + Problem.quote(text) + " is not an ISO 8601 date.");
            return Payment.NO_DATE;
        }
    }

    private String readId() throws IOException {
        String id = xml.text();
        if (id.isEmpty() || id.codePointCount(0, id.length()) > MAX_ID_CHARS) {
            throw xml.invalid(
                    xml.name() + " " + Problem.quote(id) + " must have 1 to " + MAX_ID_CHARS + " characters.");
        }
        return id;
    }

    private long readCount() throws IOException {
        String text = xml.text();
        if (!COUNT.matcher(text).matches()) {
            throw xml.invalid("NbOfTxs " + Problem.quote(text) + " is not a whole number.");
        }
        return Long.parseLong(text);
    }

    private BigDecimal readSum() throws IOException {
        String text = xml.text();
        BigDecimal sum = PlainDecimal.parse(text);
        if (sum == null) {
            throw xml.invalid("CtrlSum " + Problem.quote(text) + " is not a number such as 1234.50.");
        }
        return sum;
    }
}
