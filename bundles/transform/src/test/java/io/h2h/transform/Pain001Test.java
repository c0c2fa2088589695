package io.h2h.transform;

import static io.h2h.transform.Reading.fixture;
import static io.h2h.transform.Reading.host;
import static io.h2h.transform.Reading.refusal;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.banking.BatchBooking;
import io.h2h.api.format.DeclaredTotals;
import io.h2h.testkit.CollectingSink;
import io.h2h.testkit.StepRun;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Pain001Test {
    private static final String ISO_03 = "urn:iso:std:iso:20022:tech:xsd:pain.001.001.03";
    private static final String SWISS = "http://www.six-interbank-clearing.com/de/pain.001.001.03.ch.02.xsd";
    private static final String PLAIN = fixture("plain-v03.xml");
    private static final String DOCUMENT = PLAIN.substring(PLAIN.indexOf("<Document"));
    private static final String FULL = fixture("full-v09.xml");

    @Test
    void mapsHeadersBothPartiesAndDetails() throws Exception {
        Reading reading = read(FULL);

        assertThat(reading.found.messageName()).isEqualTo("pain.001.001.09");
        assertThat(reading.found.messageId()).isEqualTo("MSG-9");
        assertThat(reading.found.fileTotals()).isEqualTo(new DeclaredTotals(2L, new BigDecimal("1245.06"), 4));
        assertThat(reading.found.batches())
                .containsExactly(new CollectingSink.Batch("BATCH-9", new DeclaredTotals(2L, null, 11)));
        assertThat(reading.problems).isEmpty();
        assertThat(reading.payments.get(0))
                .isEqualTo(new Payment(
                        24,
                        "BATCH-9",
                        "I-1",
                        "REF-1",
                        new Party(
                                "Acme GmbH",
                                "DE02100100100006820101",
                                "PBNKDEFFXXX",
                                "Hauptstraße 7, 10115 Berlin, DE"),
                        new Party("Müller & Söhne", "DE89370400440532013000", "COBADEFFXXX", "Ring 1, Köln"),
                        new BigDecimal("1234.56"),
                        "EUR",
                        LocalDate.of(2027, 1, 5),
                        "Invoice 1 and 2",
                        Map.of(
                                "serviceLevel",
                                "SEPA",
                                "categoryPurpose",
                                "SUPP",
                                "chargeBearer",
                                "DEBT",
                                "purpose",
                                "GDDS",
                                "uetr",
                                "3f2b8c1e-5d4a-4b6f-9a7c-1e2d3c4b5a69",
                                "creditorBankName",
                                "Commerzbank",
                                "ultimateCreditor",
                                "Nm=Müller Holding")));
    }

    @Test
    void readsLocalAccountsAndStructuredRemittanceButNothingFromSupplementaryData() throws Exception {
        Reading reading = read(FULL);
        Payment payment = reading.payments.get(1);

        assertThat(reading.payments).hasSize(2);
        assertThat(payment.amount()).isEqualTo("10.50");
        assertThat(payment.creditor()).isEqualTo(new Party("Ngozi Okafor", "0010", "058", ""));
        assertThat(payment.narrative()).isEqualTo("RF18539007547034");
        assertThat(payment.details())
                .isEqualTo(Map.of(
                        "serviceLevel",
                        "SEPA",
                        "categoryPurpose",
                        "SUPP",
                        "chargeBearer",
                        "SLEV",
                        "creditorClearingSystem",
                        "NIBSS",
                        "creditorReference",
                        "RF18539007547034",
                        "structuredRemittance",
                        "RfrdDocAmt/RmtdAmt=10.50 EUR; CdtrRefInf/Ref=RF18539007547034"));
    }

    @ParameterizedTest
    @CsvSource({"true,true", "' 1 ',true", "false,false", "0,false", "maybe,false", "'',false"})
    void onlyAClearYesAsksForBatchBooking(String text, String wish) throws Exception {
        assertThat(read(PLAIN.replace("</PmtMtd>", "</PmtMtd><BtchBookg>" + text + "</BtchBookg>"))
                        .onlyAccepted()
                        .details())
                .containsEntry(BatchBooking.WISH, wish);
    }

    @Test
    void batchesThatRepeatAnIdAreToldApart() throws Exception {
        String batch = PLAIN.substring(PLAIN.indexOf("<PmtInf>"), PLAIN.indexOf("</CstmrCdtTrfInitn>"));
        List<Payment> payments = read(PLAIN.replace(batch, batch.repeat(3))).payments;
        assertThat(BatchBooking.inOneBatch(payments.get(0), payments.get(1))).isFalse();
        assertThat(BatchBooking.inOneBatch(payments.get(1), payments.get(2))).isFalse();
    }

    @Test
    void prefixesEnvelopesCommentsAndNationalNamespacesChangeNothing() throws Exception {
        Payment expected = read(DOCUMENT).onlyAccepted();
        for (String form : new String[] {
            DOCUMENT.replaceAll("<(/?)", "<$1p:").replace("xmlns=", "xmlns:p="),
            envelope("pain.001.001.03", DOCUMENT),
            DOCUMENT.replace("10.50", " 1<!-- 9 -->0<![CDATA[.]]>&#53;0 "),
            DOCUMENT.replace("2027-01-05", "2027-01-05+01:00"),
            DOCUMENT.replace(ISO_03, SWISS),
            DOCUMENT.replace("001.001.03", "001.003.03")
        }) {
            assertThat(read(form).onlyAccepted()).as(form).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16", "windows-1252"})
    void followsTheDeclaredEncoding(String encoding) throws Exception {
        byte[] file = PLAIN.replace("UTF-8", encoding).getBytes(encoding);
        assertThat(Reading.of(host("a"), new ByteArrayInputStream(file))
                        .onlyAccepted()
                        .creditor()
                        .name())
                .isEqualTo("Zoë Weiß");
    }

    @Test
    void refusesBytesThatDoNotFitTheDeclaredEncoding() {
        Problem problem = refusal(host("a.xml"), new ByteArrayInputStream(PLAIN.getBytes(ISO_8859_1)));
        assertThat(problem.code()).isEqualTo(ErrorCode.FILE_001);
        assertThat(problem.detail()).contains("encoding");
    }

    @Test
    void takesTheDayOfADateAndTimeAsWritten() throws Exception {
        Payment payment = read(FULL.replace("<Dt>2027-01-05</Dt>", "<DtTm>2027-01-06T23:30:00-05:00</DtTm>"))
                .payments
                .get(0);
        assertThat(payment.valueDate()).isEqualTo("2027-01-06");
        assertThat(payment.details()).containsEntry("requestedTime", "2027-01-06T23:30:00-05:00");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TRF | CHK | VAL_015 | cheque
            <Cdtr> | <ChqInstr/><Cdtr> | VAL_015 | cheque
            </CdtrAcct> | </CdtrAcct><InstrForCdtrAgt><Cd>CHQB</Cd></InstrForCdtrAgt> | VAL_015 | cheque
            </DbtrAcct> | <Ccy>USD</Ccy></DbtrAcct> | VAL_015 | conversion
            <Cdtr> | <XchgRateInf><XchgRate>0.9</XchgRate></XchgRateInf><Cdtr> | VAL_015 | conversion
            <InstdAmt.*InstdAmt> | <EqvtAmt><Amt Ccy="EUR">10.50</Amt><CcyOfTrf>USD</CcyOfTrf></EqvtAmt> | VAL_015 | conversion
            <CdtrAcct>.*</CdtrAcct> | <CdtrAcct><Prxy><Id>a@b.example</Id></Prxy></CdtrAcct> | VAL_015 | proxy
            DE89370400440532013000 | 0532013000 | VAL_002 | not an IBAN
            2027-01-05 | 2027-02-30 | VAL_009 | 2027-02-30
            Ccy="EUR" | xmlns:x="urn:x" x:Ccy="EUR" | VAL_007 | Ccy
            """)
    void rejectsOnePaymentByNameAndStillCountsIt(String pattern, String change, ErrorCode code, String word)
            throws Exception {
        Reading reading = read(PLAIN.replaceFirst(pattern, change));
        assertThat(reading.onlyProblem().code()).isEqualTo(code);
        assertThat(reading.onlyProblem().detail()).startsWith("Line 10: ").contains(word);
        assertThat(reading.payments.get(0).amount()).isEqualTo("10.50");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "1e3",
                "1E+999999999",
                "10,50",
                "1 0",
                "1.2.3",
                "١٢",
                "11111111111111111111111111111111111111111"
            })
    void anAmountMustBeAPlainDecimal(String amount) throws Exception {
        assertThat(read(PLAIN.replace("10.50", amount)).onlyProblem().code()).isEqualTo(ErrorCode.VAL_004);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <MsgId>MSG-3</MsgId> | '' | Line 4: GrpHdr has no MsgId
            <NbOfTxs>1</NbOfTxs> | '' | GrpHdr has no NbOfTxs
            <NbOfTxs>1 | <NbOfTxs>one | not a whole number
            <InitgPty/> | <CtrlSum>1,5</CtrlSum><InitgPty/> | CtrlSum
            <GrpHdr>.*</GrpHdr> | '' | has no GrpHdr
            (<Amt>.*</Amt>) | $1$1 | Line 12: CdtTrfTxInf has more than one Amt
            (<InstdAmt.*</InstdAmt>) | $1$1 | more than one InstdAmt
            (<CdtrAcct>.*</CdtrAcct>) | $1$1 | more than one CdtrAcct
            (<EndToEndId>.*</EndToEndId>) | $1$1 | more than one EndToEndId
            </IBAN> | </IBAN><Othr><Id>1</Id></Othr> | more than one IBAN or Othr
            <Amt>.*</Amt> | '' | has no Amt
            </CdtTrfTxInf> | </CdtTrfTxInf><DbtrAcct/> | out of order
            </PmtInf> | </PmtInf><CdtTrfTxInf/> | does not belong
            <Cdtr> | <DbtrAcct/><Cdtr> | does not belong
            <Amt> | <Amt xmlns="urn:other"> | foreign namespace
            10.50 | 10<b>0</b>.50 | holds text
            <Cdtr> | <Cdtr>Zoë | between elements
            2027-01-05 | <Dt>2027-01-05</Dt> | holds text
            TRF | DD | PmtMtd
            """)
    void refusesAFileOfTheWrongShapeWithNoSchema(String pattern, String change, String complaint) {
        Problem problem = refusal(host("a.xml"), PLAIN.replaceFirst(pattern, change));
        assertThat(problem.code()).isEqualTo(ErrorCode.FILE_002);
        assertThat(problem.detail()).contains(complaint);
    }

    @Test
    void refusesOtherMessagesAndEnvelopesThatMislead() {
        StepRun host = host("a.xml");
        assertThat(refusal(host, PLAIN.replace("pain.001.001.03", "pain.008.001.02"))
                        .code())
                .isEqualTo(ErrorCode.FILE_003);
        assertThat(refusal(host, "<html/>").code()).isEqualTo(ErrorCode.FILE_003);
        assertThat(refusal(host, envelope("pacs.008.001.08", DOCUMENT)).detail())
                .contains("MsgDefIdr");
        assertThat(refusal(host, envelope("pain.001.001.03", DOCUMENT + DOCUMENT))
                        .detail())
                .contains("one message");
        assertThat(refusal(host, DOCUMENT + DOCUMENT).code()).isEqualTo(ErrorCode.FILE_001);
    }

    @Test
    void refusesAnyDoctype() {
        String doctype = "<!DOCTYPE Document [<!ENTITY a \"aa\"><!ENTITY b \"&a;&a;\">]>";
        assertThat(refusal(host("a.xml"), doctype + DOCUMENT.replace("REF-1", "&b;"))
                        .detail())
                .contains("DOCTYPE");
    }

    @ParameterizedTest
    @ValueSource(strings = {ISO_03, SWISS})
    void anInstalledSchemaBindsInTheSamePass(String namespace) throws Exception {
        StepRun host = hostWithSchema();
        String file = PLAIN.replace(ISO_03, namespace);

        assertThat(Reading.of(host, file).onlyAccepted().reference()).isEqualTo("REF-1");
        Problem problem = refusal(host, file.replace("REF-1", "OTHER"));
        assertThat(problem.code()).isEqualTo(ErrorCode.FILE_002);
        assertThat(problem.detail()).startsWith("Line 11: EndToEndId: Value 'OTHER'");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 700, 4_998})
    void aLargeFileGetsItsFirstFaultThoughTheSchemaLagsBehind(int place) throws Exception {
        int from = PLAIN.indexOf("<CdtTrfTxInf>");
        int to = PLAIN.indexOf("</PmtInf>");
        String good = PLAIN.substring(from, to);
        List<String> payments = new ArrayList<>(Collections.nCopies(5_000, good));
        Supplier<String> file = () -> PLAIN.substring(0, from) + String.join("", payments) + PLAIN.substring(to);
        assertThat(Reading.of(hostWithSchema(), file.get()).payments).hasSize(5_000);

        String againstSchema = good.replace("REF-1", "OTHER");
        String againstReader = good.replace("<PmtId>", "<Stray/><PmtId>");
        payments.set(place, againstSchema);
        Problem alone = refusal(hostWithSchema(), file.get());
        long line = 11 + place * good.chars().filter(c -> c == '\n').count();
        assertThat(alone.detail()).startsWith("Line " + line + ": EndToEndId: Value 'OTHER'");
        assertThat(refusal(hostWithSchema().asDryRun(), file.get())).isEqualTo(alone);

        payments.set(place + 1, againstReader);
        assertThat(refusal(hostWithSchema(), file.get())).isEqualTo(alone);

        Collections.swap(payments, place, place + 1);
        assertThat(refusal(hostWithSchema(), file.get()).detail()).contains("Stray does not belong");
    }

    private static StepRun hostWithSchema() throws Exception {
        String schema = """
                <schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="%s">
                  <element name="Document"><complexType><sequence><any processContents="lax"/></sequence></complexType></element>
                  <element name="EndToEndId"><simpleType><restriction base="string">
                    <pattern value="REF-[0-9]"/>
                  </restriction></simpleType></element>
                </schema>""".formatted(ISO_03);
        StepRun host = host("a.xml")
                .withSchema(
                        ISO_03,
                        SchemaFactory.newDefaultInstance().newSchema(new StreamSource(new StringReader(schema))));
        host.enforceSchemas();
        return host;
    }

    private static String envelope(String messageName, String documents) {
        return "<Envelope><AppHdr><MsgDefIdr>" + messageName
                + "</MsgDefIdr><Rltd><MsgDefIdr>camt.055.001.08</MsgDefIdr></Rltd></AppHdr>" + documents
                + "</Envelope>";
    }

    private static Reading read(String file) throws Exception {
        return Reading.of(host("a.xml"), file);
    }
}
