package io.h2h.transform;

import static io.h2h.transform.Reading.fixture;
import static io.h2h.transform.Reading.host;
import static io.h2h.transform.Reading.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.api.Party;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.testkit.StepRun;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    private static final String PAYROLL = fixture("payroll.csv");
    private static final String HEADER =
            "reference;debit_account;credit_account;beneficiary_name;amount;currency;value_date;narrative\n";
    private static final String ROW = "R1;111;222;Ada;10.50;EUR;2027-01-04;Pay\n";
    private static final String FILE = HEADER + ROW;

    @Test
    void readsTheDefaultColumns() throws Exception {
        Reading reading = read(PAYROLL);

        assertThat(reading.found.messageName()).isEqualTo("CSV");
        assertThat(reading.problems).isEmpty();
        assertThat(reading.payments.get(0))
                .isEqualTo(new Payment(
                        2,
                        "",
                        "",
                        "REF-1",
                        new Party("", "DE02100100100006820101", "", ""),
                        new Party("Zoë Weiß", "DE89370400440532013000", "", ""),
                        new BigDecimal("1234.56"),
                        "EUR",
                        LocalDate.of(2027, 1, 4),
                        "Salary, \"January\"",
                        Map.of()));
        assertThat(reading.payments.get(1).creditor().account()).isEqualTo("0010");
    }

    @Test
    void filesAsPeopleSaveThemGiveTheSamePayment() throws Exception {
        Payment expected = read(FILE).onlyAccepted();
        for (String form : new String[] {
            FILE.replace(';', '\t'),
            FILE.replace(';', '|'),
            FILE.replace("\n", "\r\n"),
            FILE.replace('\n', '\r'),
            FILE.replace("\n", ";\n"),
            FILE.strip(),
            "\uFEFF" + FILE,
            "sep=^\n" + FILE.replace(';', '^'),
            "\"Payroll; January\nAcme GmbH;;;\n\n" + FILE,
            HEADER + "\n;;;;;;;\n  \n" + ROW + "\n\n",
            HEADER + ROW.replace("\n", ";;\n"),
            FILE.replaceAll("[^;\n]+", " \"$0\" "),
            FILE.replaceAll("[^;\n]+", "\u00A0$0  "),
            FILE.replace("debit_account", "Debit Account")
                    .replace("value_date", "VALUE-DATE")
                    .replace("EUR", "eur"),
            FILE.replaceAll("(?m)^([^;]*);(.*)$", "$2;$1"),
        }) {
            assertThat(read(form).onlyAccepted())
                    .as(form)
                    .usingRecursiveComparison()
                    .ignoringFields("line")
                    .isEqualTo(expected);
        }
    }

    @Test
    void emptyCellsBetweenTabsKeepTheirPlace() throws Exception {
        Payment payment = read(FILE.replace("R1;111;222;Ada", ";\"111\";\"222\";")
                        .replace(';', '\t'))
                .onlyAccepted();
        assertThat(payment.creditor()).isEqualTo(new Party("", "222", "", ""));
    }

    @Test
    void anEmptyNarrativeMayBeLeftOffTheEnd() throws Exception {
        assertThat(read(FILE.replace(";Pay", "")).onlyAccepted().narrative()).isEmpty();
    }

    @Test
    void linesAreThoseOfTheFile() throws Exception {
        Reading reading = read("Title\r\n\r\n" + HEADER + ROW.replace("Pay", "\"two\nlines\"") + "\n" + ROW);
        assertThat(reading.payments).extracting(Payment::line).containsExactly(4, 7);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "1.234,56||1234.56", "1,234.56||1234.56", "10,50||10.50", "1 234,5||1234.5", "1'234.50||1234.50",
                "1,234,567||1234567", "12,34,567.00||1234567.00", "0,125||0.125", "1234.567||1234.567", "-5||-5",
                "€ 10,50||10.50", "10.50 EUR||10.50", "1,234|.|1234", "1,234|,|1.234", "1.234|,|1234"
            })
    void readsAnAmountThatHasOneMeaning(String text, String separator, String amount) throws Exception {
        Map<String, ?> settings = separator == null ? Map.of() : Map.of("decimalSeparator", separator);
        assertThat(read(FILE.replace("10.50", text), settings).onlyAccepted().amount())
                .isEqualTo(amount);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2027-01-24",
                "24.01.2027",
                "24/01/2027",
                "1/24/2027",
                "24 Jan 2027",
                "24-JAN-2027",
                "January 24, 2027",
                "20270124",
                "2027/1/24",
                "2027-01-24 00:00:00",
                "2027-01-24T00:00:00.000Z",
                "1/24/2027 12:00:00 AM"
            })
    void readsADateThatHasOneMeaning(String text) throws Exception {
        assertThat(read(FILE.replace("2027-01-04", text)).onlyAccepted().valueDate())
                .isEqualTo("2027-01-24");
    }

    @ParameterizedTest
    @CsvSource({"03/04/2027,dd/MM/yyyy", "3/4/2027 0:00,dd/MM/yyyy", "04/03/27,MM/dd/yy", "03042027,ddMMyyyy"})
    void readsADateInTheStatedFormat(String text, String format) throws Exception {
        Reading reading = read(FILE.replace("2027-01-04", text), Map.of("dateFormat", format));
        assertThat(reading.onlyAccepted().valueDate()).isEqualTo("2027-04-03");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10.50 | 1,234 | VAL_004 | decimalSeparator
            10.50 | 1.234 | VAL_004 | decimalSeparator
            10.50 | 1,23.45 | VAL_004 | not a number
            10.50 | 10 50 | VAL_004 | not a number
            10.50 | 1E+3 | VAL_004 | not a number
            10.50 | $10.50 | VAL_004 | not a number
            10.50 | (10.50) | VAL_004 | not a number
            10.50 | '' | VAL_001 | amount
            2027-01-04 | 03/04/2027 | VAL_009 | 2027-04-03 or 2027-03-04
            2027-01-04 | 24.01.27 | VAL_009 | dateFormat
            2027-01-04 | 2027-02-30 | VAL_009 | not a date
            2027-01-04 | 46391 | VAL_009 | not a date
            2027-01-04 | 2027-01-04 23:00:00 | VAL_009 | not a date
            222 | 1.23E+11 | VAL_002 | spreadsheet
            222 | 222.0 | VAL_002 | spreadsheet
            111 | 1,23E+11 | VAL_003 | spreadsheet
            R1 | 2.027E+15 | VAL_013 | spreadsheet
            Ada | Ada;Lovelace | VAL_013 | 9 cells
            222;Ada | 222 | VAL_013 | 7 cells
            111;222;Ada | 222 | VAL_013 | 6 cells
            """)
    void rejectsOnlyThePaymentThatCannotBeReadForSure(String cell, String change, ErrorCode code, String cause)
            throws Exception {
        Reading reading = read(HEADER + ROW.replace(cell, change) + ROW);
        assertThat(reading.payments).hasSize(2);
        assertThat(reading.onlyProblem().code()).isEqualTo(code);
        assertThat(reading.onlyProblem().detail()).startsWith("Line 2: ").contains(cause);
    }

    @Test
    void aStatedFormatRulesOutTheOthers() throws Exception {
        assertThat(read(FILE, Map.of("decimalSeparator", ",")).onlyProblem().code())
                .isEqualTo(ErrorCode.VAL_004);
        Reading reading = read(FILE.replace("2027-01-04", "01/24/2027"), Map.of("dateFormat", "dd/MM/yyyy"));
        assertThat(reading.onlyProblem().code()).isEqualTo(ErrorCode.VAL_009);
    }

    @Test
    void anUnquotedDecimalCommaIsNotMistakenForATrailingSeparator() throws Exception {
        Reading reading =
                read("debit_account,credit_account,currency,value_date,amount,narrative\n1,2,EUR,2027-01-04,10,50,\n");
        assertThat(reading.onlyProblem().code()).isEqualTo(ErrorCode.VAL_013);
        assertThat(reading.payments.get(0).amount()).isZero();
    }

    @Test
    void theProfileMapsHeadingsAndGivesTheDebitAccount() throws Exception {
        StepRun host = host("a.csv")
                .withSettings(Map.of(
                        "debitAccount",
                        "de02 1001",
                        "columns",
                        Map.of("credit_account", "Konto", "amount", "Betrag (€)", "reference", "")));
        Payment payment = Reading.of(
                        host, "Konto;credit_bank;BETRAG (€);currency;value_date;amount\n7;058;1,5;EUR;4.1.2027;9\n")
                .onlyAccepted();

        assertThat(payment.debtor().account()).isEqualTo("DE021001");
        assertThat(payment.creditor()).isEqualTo(new Party("", "7", "058", ""));
        assertThat(payment.amount()).isEqualTo("1.5");
        assertThat(host.notes()).containsExactly("CSV columns that were not read: 'amount'");
    }

    @Test
    void refusesAFileWhoseLayoutIsInDoubt() {
        Map.of(
                        FILE.replace("amount", "sum"),
                        "no column 'amount'",
                        FILE.replace("reference", "ref"),
                        "no column 'reference'",
                        FILE.replace("narrative", "Amount"),
                        "'Amount' twice",
                        ROW + FILE,
                        "above the header",
                        ROW,
                        "no header row",
                        HEADER + ROW.replace("Pay", "\"Pay") + ROW,
                        "quote",
                        HEADER + ROW.replace("10.50", "\"10\"0"),
                        "quote")
                .forEach((file, complaint) -> {
                    Problem problem = refusal(host("a.csv"), file);
                    assertThat(problem.code()).isEqualTo(ErrorCode.FILE_001);
                    assertThat(problem.detail()).contains(complaint);
                });
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16"})
    void anotherEncodingIsReadOnlyWhenStated(String encoding) throws Exception {
        byte[] file = (HEADER + ROW.repeat(2000) + ROW.replace("Ada", "Zoë")).getBytes(encoding);

        assertThat(refusal(host("a.csv"), new ByteArrayInputStream(file)).detail())
                .contains("not UTF-8", "'encoding'");
        StepRun stated = host("a.csv").withSettings(Map.of("encoding", encoding));
        assertThat(Reading.of(stated, new ByteArrayInputStream(file))
                        .payments
                        .get(2000)
                        .creditor()
                        .name())
                .isEqualTo("Zoë");
    }

    private static Reading read(String file) throws Exception {
        return read(file, Map.of());
    }

    private static Reading read(String file, Map<String, ?> settings) throws Exception {
        return Reading.of(host("a.csv").withSettings(settings), file);
    }
}
