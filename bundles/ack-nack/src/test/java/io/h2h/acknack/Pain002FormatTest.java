package io.h2h.acknack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import io.h2h.api.report.PaymentResult;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;
import io.h2h.testkit.StepRun;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

class Pain002FormatTest {
    private static final String ISO = "urn:iso:std:iso:20022:tech:xsd:";
    private static final Report RECEIVED =
            Reports.report("CSV", "", Status.RCVD, null, Map.of(Status.RCVD, 4L), List.of());
    private static final Report UNREADABLE =
            Reports.report("", "", Status.RJCT, new Problem(ErrorCode.SEC_001, "No key fits."), Map.of(), List.of());

    @ParameterizedTest
    @CsvSource({
        "pain.001.001.03,03",
        "pain.001.001.08,03",
        "pain.001.003.03,03",
        "CSV,03",
        "'',03",
        "pain.001.001.09,10",
        "pain.001.001.09.ch.03,10",
        "pain.001.001.12,10"
    })
    void theVersionFollowsTheInputs(String input, String version) throws Exception {
        assertThat(write(Reports.mixed(input)).getDocumentElement().getNamespaceURI())
                .isEqualTo(ISO + "pain.002.001." + version);
    }

    @Test
    void aFinalReportListsEachPaymentUnderItsBatch() throws Exception {
        Document xml = write(Reports.mixed("pain.001.001.03"));
        assertThat(texts(xml, "CreDtTm")).containsExactly("2027-01-04T12:00:00Z");
        assertThat(texts(xml, "OrgnlMsgId")).containsExactly("MSG-1");
        assertThat(texts(xml, "OrgnlNbOfTxs")).containsExactly("4");
        assertThat(texts(xml, "GrpSts")).containsExactly("PDNG");
        assertThat(texts(xml, "NbOfTxsPerSts")).containsExactly("1ACSC", "1ACSP", "1RJCT", "1PDNG");
        assertThat(texts(xml, "OrgnlPmtInfId")).containsExactly("B1", "B2");
        assertThat(texts(xml, "StsId")).containsExactly("F-A", "F-B", "F-C", "F-D");
        assertThat(texts(xml, "OrgnlInstrId")).containsExactly("I-A", "I-B", "I-C", "I-D");
        assertThat(texts(xml, "OrgnlEndToEndId")).containsExactly("A", "B", "C", "D");
        assertThat(texts(xml, "TxSts")).containsExactly("ACSC", "RJCT", "ACSP", "PDNG");
        assertThat(texts(xml, "AcctSvcrRef")).containsExactly("CORE-A", "CORE-C");
        assertThat(texts(xml, "Cd")).containsExactly("AC01", "NARR");
        assertThat(texts(xml, "AddtlInf"))
                .first()
                .isEqualTo("VAL_002 Line 3: the account is wrong. Mend it and resend this payment.");
    }

    @Test
    void aReceivedReportGivesTheCountAndNoOutcome() throws Exception {
        Document xml = write(RECEIVED);
        assertThat(texts(xml, "OrgnlGrpInfAndSts")).containsExactly("NOTPROVIDEDCSV4RCVD");
        assertThat(texts(xml, "OrgnlPmtInfAndSts")).isEmpty();
    }

    @Test
    void anUnreadableFileIsAnsweredWithItsReasonAndNoCount() throws Exception {
        Document xml = write(UNREADABLE);
        assertThat(texts(xml, "GrpSts")).containsExactly("RJCT");
        assertThat(texts(xml, "Cd")).containsExactly("DS09");
        assertThat(texts(xml, "OrgnlNbOfTxs")).isEmpty();
    }

    @Test
    void referencesComeBackAsSentOrVisiblyCut() throws Exception {
        List<PaymentResult> results = Stream.of("<a>&'Łé😀\r\n", "r".repeat(35), "r".repeat(36), " ")
                .map(reference -> Reports.result("", reference, Status.ACSC, null))
                .toList();
        assertThat(texts(write(Reports.of("CSV", results)), "OrgnlEndToEndId"))
                .containsExactly("<a>&'Łé😀\r\n", "r".repeat(35), "r".repeat(32) + "...", "NOTPROVIDED");
    }

    @Test
    void aLongSentenceIsSplitBetweenWordsAndLosesNothing() throws Exception {
        Problem reason = new Problem(ErrorCode.FILE_001, "some words ".repeat(30) + "😀".repeat(120));
        List<String> pieces =
                texts(write(Reports.report("", "", Status.RJCT, reason, Map.of(), List.of())), "AddtlInf");
        assertThat(pieces).allMatch(piece -> piece.length() <= 105);
        assertThat(pieces.get(0)).endsWith(" ");
        assertThat(String.join("", pieces)).isEqualTo("FILE_001 " + reason.sentence());
    }

    @Test
    void bytesLeaveWhilePaymentsAreStillBeingRead() throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int[] writtenEarly = {0};
        Stream<PaymentResult> results = IntStream.range(0, 5_000).mapToObj(i -> {
            writtenEarly[0] = out.size();
            return Reports.result("B", "R" + i, Status.ACSC, null);
        });
        new Pain002Format()
                .write(Reports.report("", "", Status.ACSC, null, Map.of(), results::iterator), out, new StepRun());
        assertThat(out.size() - writtenEarly[0]).isLessThan(40_000);
        assertThat(texts(parse(out.toByteArray()), "TxSts")).hasSize(5_000);
    }

    @Test
    void anyTextGivesWellFormedXmlWithinIsosLengths() throws Exception {
        for (Report report : awkwardReports()) {
            Document xml = write(report);
            for (String id : List.of(
                    "OrgnlMsgId", "OrgnlMsgNmId", "OrgnlPmtInfId", "OrgnlInstrId", "OrgnlEndToEndId", "AcctSvcrRef")) {
                assertThat(texts(xml, id)).allSatisfy(text -> assertThat(text).hasSizeBetween(1, 35));
            }
            assertThat(texts(xml, "AddtlInf"))
                    .allSatisfy(text -> assertThat(text).hasSizeBetween(1, 105));
            assertThat(texts(xml, "TxSts")).hasSize((int) report.paymentCount()).doesNotContain("RCVD", "PART");
            assertThat(texts(xml, "DtldSts")).doesNotContain("RCVD", "PART");
        }
    }

    @Test
    void everyReportFitsIsosSchema() throws Exception {
        Path folder = Path.of(System.getProperty("h2h.corpus", ""), "xsd");
        assumeTrue(Files.isDirectory(folder));
        Map<String, Schema> schemas = new HashMap<>();
        for (String name : List.of("pain.002.001.03", "pain.002.001.10")) {
            schemas.put(
                    ISO + name,
                    SchemaFactory.newDefaultInstance()
                            .newSchema(folder.resolve(name + ".xsd").toFile()));
        }
        List<Report> reports = new ArrayList<>(awkwardReports());
        Collections.addAll(reports, RECEIVED, UNREADABLE, Reports.mixed("CSV"), Reports.mixed("pain.001.001.09"));
        for (Report report : reports) {
            Document xml = write(report);
            schemas.get(xml.getDocumentElement().getNamespaceURI())
                    .newValidator()
                    .validate(new DOMSource(xml));
        }
    }

    private static List<Report> awkwardReports() {
        Random random = new Random(20022);
        return Stream.generate(() -> Reports.awkward(random)).limit(400).toList();
    }

    private static Document write(Report report) throws Exception {
        return parse(Reports.bytes(new Pain002Format(), report));
    }

    private static Document parse(byte[] xml) throws Exception {
        return DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml));
    }

    private static List<String> texts(Document xml, String element) {
        NodeList nodes = xml.getElementsByTagName(element);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .toList();
    }
}
