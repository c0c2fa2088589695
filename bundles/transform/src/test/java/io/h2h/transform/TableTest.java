package io.h2h.transform;

import static io.h2h.transform.Reading.host;
import static io.h2h.transform.Reading.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.ErrorCode;
import io.h2h.api.Problem;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest {
    private static final String ROWS =
            "reference;debit_account;credit_account;amount;currency;value_date\nR1;1;2;10,50;EUR;2027-01-04\n";
    private static final Map<String, Object> TOTALS = Map.of(
            "header", Map.of("marker", "H", "messageId", "2", "count", "3"),
            "trailer", Map.of("marker", "END", "count", "2", "sum", "4"));

    @Test
    void headerAndTrailerDeclareTheFile() throws Exception {
        Reading reading = Reading.of(host("a.csv").withSettings(TOTALS), "H;M-7;1\n" + ROWS + "\nend;1;;10,50\n;;;\n");

        assertThat(reading.onlyAccepted().line()).isEqualTo(3);
        assertThat(reading.found.messageId()).isEqualTo("M-7");
        assertThat(reading.found.fileTotals().count()).isEqualTo(1);
        assertThat(reading.found.fileTotals().sum()).isEqualTo("10.50");
    }

    @ParameterizedTest
    @CsvSource({
        "'',END;1;;1,no header",
        "H;M;1,'',no trailer",
        "H;M;2,END;1;;1,above",
        "H;M;1,END;1;;,control sum",
        "H;M;1,'END;1;;1\nx',after"
    })
    void statedTotalsMustBeThereAndAgree(String header, String trailer, String cause) {
        assertThat(refusal(host("a.csv").withSettings(TOTALS), header + "\n" + ROWS + trailer)
                        .detail())
                .contains(cause);
    }

    @Test
    void aCurrencyUnderAUsualHeadingBeatsTheProfiles() throws Exception {
        String file = ROWS.replace("currency", "Ccy").replace("EUR", "USD");

        assertThat(Reading.of(host("a.csv").withSettings(Map.of("currency", "EUR")), file)
                        .onlyAccepted()
                        .currency())
                .isEqualTo("USD");
    }

    @Test
    void aRowThatTotalsThoseAboveIsNoPayment() throws Exception {
        assertThat(Reading.of(host("a.csv"), ROWS + "Total;;;10,50;;\n").payments)
                .hasSize(1);
        assertThat(Reading.of(host("a.csv"), ROWS + "Total;;;99,00;;\n").problems)
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "D/C,D,true",
        "Dr/Cr,,true",
        "Debit Credit Indicator,cr,false",
        "Type,Debit,true",
        "Type,Salary,false",
        "Type,S,false",
        "Type,-,false",
        "Type,DirectDebit,true",
        "Sign,-,true",
        "Sign,+,false",
        "DB/CR,DB,true",
        "C/D Indicator,D,true",
        "S/H,S,true",
        "Soll/Haben-Kennzeichen,S,true",
        "Soll/Haben-Kennzeichen,H,false",
        "Title,Dr,false"
    })
    void aDebitIsNeverPaid(String heading, String marker, boolean refused) throws Exception {
        String file = heading + ";" + ROWS.replace("R1", (marker == null ? "" : marker) + ";R1");

        assertThat(Reading.of(host("a.csv"), file).problems.stream()
                        .map(Problem::code)
                        .toList())
                .isEqualTo(refused ? List.of(ErrorCode.VAL_015) : List.of());
    }
}
