package io.h2h.acknack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.h2h.api.report.Report;
import io.h2h.api.report.Status;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvFormatTest {
    @Test
    void theFileComesFirstAndThenEachPayment() throws IOException {
        Report report = Reports.of(
                "CSV",
                List.of(
                        Reports.result("B", "A", Status.ACSC, null),
                        Reports.result("B", "C,D", Status.RJCT, Reports.BAD_ACCOUNT)));
        String parties = "DE02100100100006820101,DE89370400440532013000,Ada Example,10.50,EUR,2027-01-04,";
        assertThat(write(report).split("\r\n"))
                .containsExactly(
                        "level,id,status,reason_code,error_code,reason,reference,file_name,payments,line,batch_id,instruction_id,"
                                + "debit_account,credit_account,beneficiary_name,amount,currency,value_date,core_reference",
                        "file,R-1,PART,,,,MSG-1,MSG-1.csv,2,,,,,,,,,,",
                        "payment,F-A,ACSC,,,,A,,,3,B,I-A," + parties + "CORE-A",
                        "payment,\"F-C,D\",RJCT,AC01,VAL_002," + Reports.BAD_ACCOUNT.sentence()
                                + ",\"C,D\",,,3,B,\"I-C,D\"," + parties);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {"=1+1|'=1+1", "@A1|'@A1", "`\t-2`|' -2", "a;+2|a;'+2", "A-1|A-1", "0010|0010", "(a)|(a)"})
    void onlyWhatCouldBeAFormulaGetsAnApostrophe(String text, String cell) {
        assertThat(CsvFormat.cell(text)).isEqualTo(cell);
    }

    @Test
    void noTextAddsACellARowOrAFormula() throws IOException {
        Random random = new Random(4180);
        for (int i = 0; i < 400; i++) {
            Report report = Reports.awkward(random);
            String csv = write(report);
            List<CsvRecord> rows = CsvReader.builder().ofCsvRecord(csv).stream().toList();
            assertThat(csv).hasLineCount(2 + (int) report.paymentCount());
            for (CsvRecord row : rows) {
                assertThat(row.getFields()).hasSize(19).noneMatch(cell -> cell.matches("(.*;)?[ \"]*[-=+@].*"));
            }
        }
    }

    private static String write(Report report) throws IOException {
        return new String(Reports.bytes(new CsvFormat(), report), UTF_8);
    }
}
