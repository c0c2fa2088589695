package io.h2h.transform;

import static io.h2h.transform.Reading.host;
import static io.h2h.transform.Reading.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.Payment;
import io.h2h.testkit.StepRun;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XlsxTest {
    private static final String ROWS = Packed.HEADINGS + Packed.ROW;
    private static final String AMOUNT = "<c><v>10.5</v></c>";

    @Test
    void readsTheVisibleSheetAndNotesTheOther() throws Exception {
        StepRun host = host("a.bin");
        Payment payment = Reading.of(host, Packed.zip(Packed.workbook(ROWS))).onlyAccepted();

        assertThat(payment.reference()).isEqualTo("R1");
        assertThat(payment.creditor().name()).isEqualTo("Ada Löwe");
        assertThat(payment.valueDate()).isEqualTo("2027-01-04");
        assertThat(host.notes()).containsExactly("Sheets that were not read: 'Old'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <c><v>1234.5599999999999</v></c> | 1234.56
            <c s='3'><f>0.1+0.2</f><v>0.30000000000000004</v></c> | 0.3
            <c><v>1.234</v></c> | 1.234
            <c><v>1.5E3</v></c> | 1500
            <c t='str'><f>A1</f><v>10,50</v></c> | 10.50
            """)
    void anAmountIsWhatTheSheetHolds(String cell, String amount) throws Exception {
        assertThat(read(ROWS.replace(AMOUNT, cell)).onlyAccepted().amount()).isEqualTo(amount);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            <c><v>10.5</v></c> | <c><f>A1*2</f></c> | never calculated
            <c><v>10.5</v></c> | <c t='e'><v>#REF!</v></c> | #REF!
            <c><v>10.5</v></c> | <c s='1'><v>46391</v></c> | is a date
            <c><v>10.5</v></c> | <c><v>123456789012345.67</v></c> | too large
            <c><v>10.5</v></c> | <c><v>1E999999999</v></c> | too long
            <c t='inlineStr'><is><t>222</t></is></c> | <c><v>222</v></c> | format the column as text
            <c t='inlineStr'><is><t>R1</t></is></c> | <c><v>1.23456789012345E+17</v></c> | format the column as text
            46391 | 46391.5 | time of day
            <c s='1'> | <c> | not a date
            <row> | <row hidden='1'> | hidden
            """)
    void whatIsNotSureRejectsThePayment(String cell, String change, String cause) throws Exception {
        assertThat(read(Packed.HEADINGS + Packed.ROW.replace(cell, change))
                        .onlyProblem()
                        .detail())
                .startsWith("Line 2: ")
                .contains(cause);
    }

    @Test
    void aNumericAccountIsReadWhenItsZerosAreShownOrTheProfileAllows() throws Exception {
        assertThat(read(ROWS.replace(Packed.text("222"), "<c s='2'><v>222</v></c>"))
                        .onlyAccepted()
                        .creditor()
                        .account())
                .isEqualTo("000222");
        byte[] numeric = Packed.zip(Packed.workbook(ROWS.replace(Packed.text("222"), "<c><v>222</v></c>")));
        assertThat(Reading.of(host("a").withSettings(Map.of("numericAccounts", "true")), numeric)
                        .onlyAccepted()
                        .creditor()
                        .account())
                .isEqualTo("222");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            #,##0.00 &quot;USD&quot; | true
            [$$-409]#,##0.00 | true
            [$GBP] #,##0.00 | true
            #,##0.00 [$€-407];[RED]-#,##0.00 | false
            [$-409]#,##0.00 | false
            0.00 &quot;NET&quot; | false
            """)
    void anAmountThatIsShownInAnotherCurrencyIsNotPaidInTheProfiles(String format, boolean refused) throws Exception {
        Map<String, String> parts = Packed.workbook(
                ROWS.replace(Packed.text("EUR"), Packed.text("")).replace(AMOUNT, "<c s='2'><v>10.5</v></c>"));
        parts.replaceAll((name, xml) -> xml.replace("000000", format));

        assertThat(Reading.of(host("a").withSettings(Map.of("currency", "EUR")), Packed.zip(parts)).problems)
                .hasSize(refused ? 1 : 0)
                .allSatisfy(problem -> assertThat(problem.detail()).contains("would be paid in EUR"));
    }

    @Test
    void datesMayCountFrom1904() throws Exception {
        byte[] file = changed("xl/workbook.xml", "<workbookPr/>", "<workbookPr date1904='true'/>");

        assertThat(Reading.of(host("a"), file).onlyAccepted().valueDate()).isEqualTo("2031-01-05");
    }

    @Test
    void cellsThatAreLeftOutKeepTheOthersInPlace() throws Exception {
        Payment payment =
                read(ROWS.replace("<c t='s'><v>0</v></c><c>", "<c r='E2'>")).onlyAccepted();

        assertThat(payment.creditor().name()).isEmpty();
        assertThat(payment.amount()).isEqualTo("10.5");
    }

    @Test
    void twoSheetsOfPaymentsNeedTheProfileToChoose() throws Exception {
        byte[] file = changed("xl/workbook.xml", "state=\"hidden\"", "");

        assertThat(refusal(host("a"), file).detail()).contains("'Pay', 'Old'", "'sheet'");
        assertThat(Reading.of(host("a").withSettings(Map.of("sheet", "old")), file)
                        .onlyAccepted()
                        .reference())
                .isEqualTo("OLD");
    }

    @Test
    void cellsMergedAcrossPaymentsAndADoctypeRejectTheFile() throws Exception {
        assertThat(refusal(
                                host("a"),
                                changed(
                                        Packed.SHEET,
                                        "</sheetData>",
                                        Packed.ROW + "</sheetData><mergeCell ref='B2:B3'/>"))
                        .detail())
                .contains("B2:B3");
        assertThat(refusal(host("a"), changed(Packed.SHEET, "<worksheet>", "<!DOCTYPE w [<!ENTITY a 'b'>]><worksheet>"))
                        .detail())
                .contains("DOCTYPE");
    }

    private static byte[] changed(String part, String from, String to) throws IOException {
        Map<String, String> parts = Packed.workbook(ROWS);
        parts.computeIfPresent(part, (name, xml) -> xml.replace(from, to));
        return Packed.zip(parts);
    }

    private static Reading read(String rows) throws Exception {
        return Reading.of(host("a.xlsx"), Packed.zip(Packed.workbook(rows)));
    }
}
