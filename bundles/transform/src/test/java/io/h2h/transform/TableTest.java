package io.h2h.transform;

import static io.h2h.transform.Reading.bytes;
import static io.h2h.transform.Reading.fixture;
import static io.h2h.transform.Reading.host;
import static io.h2h.transform.Reading.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.api.ErrorCode;
import io.h2h.api.InvalidSetting;
import io.h2h.api.Payment;
import io.h2h.api.Problem;
import io.h2h.api.Settings;
import io.h2h.testkit.StepRun;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
    private static final String ROWS = "reference;debit_account;credit_account;amount;currency;value_date\nR1;1;2;10,50;EUR;2027-01-04\n";
    private static final Map<String, Object> TOTALS = Map.of(
            "header", Map.of("marker", "H", "messageId", "2", "count", "3"),
            "trailer", Map.of("marker", "END", "count", "2", "sum", "4"));

    @Test
    void headerAndTrailerDeclareTheFile() throws Exception {
        Reading reading = Reading.of(host("a.csv").withSettings(TOTALS), "H;M-7;1\n" + ROWS + "\nend;1;;10,50\n;;;\n");

        assertThat(reading.onlyAccepted().line()).isEqualTo(3);
        assertThat(reading.messageId).isEqualTo("M-7");
        assertThat(reading.declared.count()).isEqualTo(1);
        assertThat(reading.declared.sum()).isEqualTo("10.50");
    }

    @ParameterizedTest
    @CsvSource({"'',END;1;;1,no header", "H;M;1,'',no trailer", "H;M;2,END;1;;1,above", "H;M;1,END;1;;,control sum", "H;M;1,'END;1;;1\nx',after"})
    void statedTotalsMustBeThereAndAgree(String header, String trailer, String cause) {
        assertThat(refusal(host("a.csv").withSettings(TOTALS), header + "\n" + ROWS + trailer).detail()).contains(cause);
    }

    @Test
    void aRowThatTotalsThoseAboveIsNoPayment() throws Exception {
        assertThat(Reading.of(host("a.csv"), ROWS + "Total;;;10,50;;\n").payments).hasSize(1);
        assertThat(Reading.of(host("a.csv"), ROWS + "Total;;;99,00;;\n").problems).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"D/C,D,true", "Dr/Cr,,true", "Debit Credit Indicator,cr,false", "Type,Debit,true", "Type,Salary,false", "Title,Dr,false"})
    void aDebitIsNeverPaid(String heading, String marker, boolean refused) throws Exception {
        String file = heading + ";" + ROWS.replace("R1", (marker == null ? "" : marker) + ";R1");

        assertThat(Reading.of(host("a.csv"), file).problems.stream().map(Problem::code).toList())
                .isEqualTo(refused ? List.of(ErrorCode.VAL_015) : List.of());
    }
}
