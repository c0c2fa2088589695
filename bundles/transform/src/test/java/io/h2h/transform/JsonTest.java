package io.h2h.transform;

import static io.h2h.transform.Reading.fixture;
import static io.h2h.transform.Reading.host;
import static io.h2h.transform.Reading.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.testkit.StepRun;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    private static final String PAYMENT = """
            {"reference":"R1","debitAccount":"1","creditAccount":"2","amount":12345678901234567.10,"currency":"EUR","valueDate":"2027-01-04"}""";

    @Test
    void readsBothSpellingsOfTheNamesAndTheEnvelope() throws Exception {
        Reading reading = read(fixture("payroll.json"));

        assertThat(reading.problems).isEmpty();
        assertThat(reading.payments)
                .extracting(payment -> payment.line() + " " + payment.amount())
                .containsExactly("2 1234.56", "3 10.10");
        assertThat(reading.found.messageId()).isEqualTo("M-1");
        assertThat(reading.found.fileTotals().count()).isEqualTo(2);
        assertThat(reading.found.fileTotals().sum()).isEqualTo("1244.66");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"[%s,%<s]", "%s\r\n\r\n%<s\n", "\uFEFF {\"payments\":[%s,%<s],\"totals\":{\"EUR\":\"1.00\"}}"})
    void eachShapeGivesExactAmounts(String shape) throws Exception {
        Reading reading = read(shape.formatted(PAYMENT));

        assertThat(reading.problems).isEmpty();
        assertThat(reading.payments)
                .hasSize(2)
                .allSatisfy(payment -> assertThat(payment.amount()).isEqualTo("12345678901234567.10"));
    }

    @Test
    void theProfileMapsNestedNames() throws Exception {
        StepRun host = host("a")
                .withSettings(Map.of(
                        "columns",
                        Map.of("credit_account", "to.iban"),
                        "envelope",
                        Map.of("payments", "data.items", "messageId", "data.id")));
        String payment = PAYMENT.replace("\"creditAccount\":\"2\"", "\"to\":{\"iban\":\"7\"}");

        Reading reading = Reading.of(host, "{\"data\":{\"items\":[" + payment + "],\"id\":\"B\"}}");

        assertThat(reading.onlyAccepted().creditor().account()).isEqualTo("7");
        assertThat(reading.found.messageId()).isEqualTo("B");
    }

    @Test
    void anObjectThatLeadsToTheListSharesItsFieldsToo() throws Exception {
        StepRun host = host("a").withSettings(Map.of("currency", "EUR", "envelope", Map.of("payments", "data.items")));
        String file = "{\"count\":1,\"data\":{\"currency\":\"USD\",\"run\":7,\"items\":["
                + PAYMENT.replace("\"currency\":\"EUR\",", "") + "]}}";

        assertThat(Reading.of(host, file).onlyAccepted().currency()).isEqualTo("USD");
        assertThat(host.notes()).containsExactly("Fields that were not read: run");
        assertThat(Reading.of(host, file.replace("\"run\":7", "\"debitCredit\":\"D\""))
                        .onlyProblem()
                        .detail())
                .contains("only credits");
    }

    @Test
    void theProfilesCurrencyDoesNotStandInForOneUnderAnotherName() throws Exception {
        StepRun host = host("a").withSettings(Map.of("currency", "EUR", "columns", Map.of("currency", "ccy")));

        assertThat(Reading.of(host, PAYMENT.replace("EUR", "USD")).onlyProblem().detail())
                .contains("no field 'ccy'");
    }

    @Test
    void anAccountWithAnExponentIsNotFilledWithZeros() throws Exception {
        assertThat(read(PAYMENT.replace("\"2\"", "1.23E+11")).onlyProblem().detail())
                .contains("credit_account", "as text");
        assertThat(read(PAYMENT.replace("\"2\"", "123000"))
                        .onlyAccepted()
                        .creditor()
                        .account())
                .isEqualTo("123000");
        assertThat(read(PAYMENT.replace("12345678901234567.10", "1.5E3"))
                        .onlyAccepted()
                        .amount())
                .isEqualTo("1500");
    }

    @Test
    void theEnvelopeMayGiveWhatItsPaymentsShareButOnlyBeforeThem() throws Exception {
        String payments = "\"payments\":[" + PAYMENT.replace("\"debitAccount\":\"1\",", "") + "]";

        assertThat(read("{\"debitAccount\":\"9\"," + payments + "}")
                        .onlyAccepted()
                        .debtor()
                        .account())
                .isEqualTo("9");
        assertThat(refusal(host("a"), "{" + payments + ",\"debitAccount\":\"9\"}")
                        .detail())
                .contains("comes after");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            12345678901234567.10 | true | must be text or a number
            12345678901234567.10 | 1e999999999 | too long
            12345678901234567.10 | "1,234" | decimalSeparator
            "reference" | "ref" | no field 'reference'
            "R1" | "R1","credit_account":"3" | twice
            "R1" | "R1","type":"debit" | only credits
            "R1" | "R1","cdtDbtInd":"DBIT" | only credits
            """)
    void whatIsNotSureRejectsThePayment(String value, String change, String cause) throws Exception {
        assertThat(read(PAYMENT.replace(value, change)).onlyProblem().detail()).contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [%s | ends too early
            [%s][%<s] | goes on after
            [%s,7] | where a payment
            {"items":[%s]} | envelope
            {"payments":[%s],"payments":[]} | once
            {"payments":[%s],"urgent":[%<s]} | further payments
            {"payments":[%s],"urgent":%<s} | further payments
            {"amount":1,"creditAccount":"3","payments":[%s]} | a payment itself
            {"type":"DEBIT","payments":[%s]} | only credits
            [%s,{"amount":1,"amount":2}] | twice
            """)
    void aFileInDoubtIsRejected(String shape, String cause) {
        assertThat(refusal(host("a.json"), shape.formatted(PAYMENT)).detail()).contains(cause);
    }

    private static Reading read(String file) throws Exception {
        return Reading.of(host("a"), file);
    }
}
