package io.h2h.transform;

import static io.h2h.transform.Reading.fixture;
import static io.h2h.transform.Reading.host;
import static io.h2h.transform.Reading.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.Settings;
import io.h2h.testkit.StepRun;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixedWidthTest {
    static final Map<String, Object> SETTINGS = Map.of(
            "format",
            "fixed",
            "layout",
            Map.of(
                    "reference",
                    "2-7",
                    "debit_account",
                    "8-11",
                    "credit_account",
                    "12-15",
                    "beneficiary_name",
                    "16-21",
                    "amount",
                    "22-29",
                    "currency",
                    "30-32",
                    "value_date",
                    "33-40",
                    "debit_credit",
                    "41"),
            "impliedDecimals",
            "2",
            "recordType",
            "D",
            "header",
            Map.of("marker", "H", "messageId", "2-20"),
            "trailer",
            Map.of("marker", "T", "count", "2-4", "sum", "5-14"));

    private static final String FILE = fixture("payroll.txt");

    @Test
    void readsPaymentsAndTotalsByPosition() throws Exception {
        Reading reading = Reading.of(fixed(), "\uFEFF" + FILE.replace("\n", "\r\n") + "\032");

        assertThat(reading.problems).isEmpty();
        assertThat(reading.payments)
                .extracting(payment -> payment.creditor().account() + " " + payment.amount())
                .containsExactly("0222 1234.56", "0333 10.10");
        assertThat(reading.found.messageId()).isEqualTo("M-1");
        assertThat(reading.found.fileTotals().count()).isEqualTo(2);
        assertThat(reading.found.fileTotals().sum()).isEqualTo("1244.66");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'Zoë   ' | 'Zoë  ' | not by bytes
            Ada | Adam | too long
            00001010EUR20270124C | 000010 | ends before its amount
            00001010 | 00010.10 | digits only
            00001010 | 0000101- | digits only
            1010EUR20270124C | 1010EUR20270124D | only credits
            """)
    void whatIsNotSureRejectsThePayment(String text, String change, String cause) throws Exception {
        assertThat(Reading.of(fixed(), FILE.replace(text, change)).onlyProblem().detail())
                .contains(cause);
    }

    @ParameterizedTest
    @CsvSource({
        "T0020000124466,'',no trailer",
        "HM-1,'',no header",
        "DREF-2,XREF-2,record type",
        "HM-1,'HM-1\nT0000000000000',after its trailer"
    })
    void aFileInDoubtIsRejected(String text, String change, String cause) {
        assertThat(refusal(fixed(), FILE.replace(text, change)).detail()).contains(cause);
    }

    @Test
    void withItsTrailingSpacesGoneALineIsReadOnlyIfItsAmountIsInPlace() throws Exception {
        Map<String, Object> settings = Map.of(
                "format",
                "fixed",
                "impliedDecimals",
                "2",
                "debitAccount",
                "1",
                "currency",
                "EUR",
                "layout",
                Map.of(
                        "credit_account",
                        "1-4",
                        "value_date",
                        "5-12",
                        "beneficiary_name",
                        "13-22",
                        "amount",
                        "23-32",
                        "narrative",
                        "33-60"));
        String byCharacters = "022220270125Müller    00000010502027 rent\n";
        StepRun host = host("a").withSettings(settings);

        assertThat(Reading.of(host, byCharacters).onlyAccepted().amount()).isEqualTo("10.50");
        assertThat(Reading.of(host, byCharacters.replace("Müller ", "Müller"))
                        .onlyProblem()
                        .detail())
                .contains("not by bytes");
    }

    @Test
    void aLayoutInDoubtIsRefusedWhenItIsApplied() {
        Map<String, Object> settings = new HashMap<>(SETTINGS);
        settings.remove("impliedDecimals");
        assertThatThrownBy(() -> new TransformInbound().check(new Settings(settings)))
                .hasMessageContaining("1050");
        settings.put("layout", Map.of("reference", "1-5", "debit_account", "5-9"));
        assertThatThrownBy(() -> new TransformInbound().check(new Settings(settings)))
                .hasMessageContaining("overlaps");
    }

    private static StepRun fixed() {
        return host("a").withSettings(SETTINGS);
    }
}
