package io.h2h.acknack;

import io.h2h.api.Extension;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.api.report.ReportFormat;
import io.h2h.api.report.Status;
import io.h2h.api.step.StepContext;
import java.io.IOException;
import java.io.OutputStream;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** ISO 20022's customer payment status report. What is written here is the same in versions .03 and .10. */
@Component(property = Extension.NAME + "=" + Pain002Format.NAME)
public final class Pain002Format implements ReportFormat {
    static final String NAME = "pain002";

    private static final Pattern PAIN_001 = Pattern.compile("pain\\.001\\.001\\.(\\d\\d)");
    private static final int FIRST_ANSWERED_WITH_10 = 9;

    @Override
    public String fileExtension() {
        return "xml";
    }

    @Override
    public void write(Report report, OutputStream out, StepContext context) throws IOException {
        XmlOutput xml = new XmlOutput(out);
        xml.markup("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Document xmlns=\"urn:iso:std:iso:20022:tech:xsd:")
                .markup(versionFor(report.messageName()))
                .markup("\">\n<CstmrPmtStsRpt>\n<GrpHdr><MsgId>")
                .text(IsoText.id(report.id()))
                .markup("</MsgId><CreDtTm>")
                .text(report.createdAt().truncatedTo(ChronoUnit.SECONDS).toString())
                .markup("</CreDtTm></GrpHdr>\n");
        writeGroup(xml, report);
        writeBatches(xml, report.payments());
        xml.markup("</CstmrPmtStsRpt>\n</Document>\n").drain();
    }

    private static String versionFor(String messageName) {
        Matcher input = PAIN_001.matcher(messageName);
        return input.lookingAt() && Integer.parseInt(input.group(1)) >= FIRST_ANSWERED_WITH_10
                ? "pain.002.001.10"
                : "pain.002.001.03";
    }

    private static void writeGroup(XmlOutput xml, Report report) throws IOException {
        xml.markup("<OrgnlGrpInfAndSts>")
                .element("OrgnlMsgId", IsoText.id(report.messageId()))
                .element("OrgnlMsgNmId", IsoText.id(report.messageName()));
        if (!report.counts().isEmpty()) {
            xml.element("OrgnlNbOfTxs", Long.toString(report.paymentCount()));
        }
        xml.element("GrpSts", report.status().name());
        writeReason(xml, report.reason());
        for (Status status : Status.values()) {
            long count = report.counts().getOrDefault(status, 0L);
            if (count > 0 && fitsPayment(status)) {
                xml.markup("<NbOfTxsPerSts>")
                        .element("DtldNbOfTxs", Long.toString(count))
                        .element("DtldSts", status.name())
                        .markup("</NbOfTxsPerSts>");
            }
        }
        xml.markup("</OrgnlGrpInfAndSts>\n");
    }

    /** A batch has no status of its own: ISO puts that before its payments, which are read only once. */
    private static void writeBatches(XmlOutput xml, Iterable<PaymentResult> results) throws IOException {
        String openBatch = null;
        for (PaymentResult result : results) {
            String batch = result.payment().batchId();
            if (!batch.equals(openBatch)) {
                xml.markup(openBatch == null ? "" : "</OrgnlPmtInfAndSts>\n")
                        .markup("<OrgnlPmtInfAndSts>")
                        .element("OrgnlPmtInfId", IsoText.id(batch))
                        .markup("\n");
                openBatch = batch;
            }
            writePayment(xml, result);
        }
        if (openBatch != null) {
            xml.markup("</OrgnlPmtInfAndSts>\n");
        }
    }

    private static void writePayment(XmlOutput xml, PaymentResult result) throws IOException {
        Payment payment = result.payment();
        xml.markup("<TxInfAndSts><StsId>").text(IsoText.id(result.id())).markup("</StsId>");
        if (!payment.instructionId().isBlank()) {
            xml.element("OrgnlInstrId", IsoText.id(payment.instructionId()));
        }
        xml.markup("<OrgnlEndToEndId>")
                .text(IsoText.id(payment.reference()))
                .markup("</OrgnlEndToEndId><TxSts>")
                .markup((fitsPayment(result.status()) ? result.status() : Status.PDNG).name())
                .markup("</TxSts>");
        writeReason(xml, result.reason());
        if (!result.coreReference().isBlank()) {
            xml.markup("<AcctSvcrRef>").text(IsoText.id(result.coreReference())).markup("</AcctSvcrRef>");
        }
        xml.markup("</TxInfAndSts>\n");
    }

    private static void writeReason(XmlOutput xml, @Nullable Problem reason) throws IOException {
        if (reason == null) {
            return;
        }
        xml.markup("<StsRsnInf><Rsn>").element("Cd", reason.isoReason()).markup("</Rsn>");
        for (String piece : IsoText.additionalInformation(reason.code() + " " + reason.sentence())) {
            xml.element("AddtlInf", piece);
        }
        xml.markup("</StsRsnInf>");
    }

    private static boolean fitsPayment(Status status) {
        return status != Status.RCVD && status != Status.PART;
    }
}
