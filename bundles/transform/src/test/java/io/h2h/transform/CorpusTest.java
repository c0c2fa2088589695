package io.h2h.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.common.base.Splitter;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.h2h.api.ErrorCode;
import io.h2h.testkit.StepRun;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.xml.validation.SchemaFactory;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Files written by other people's tools. Comparing totals with what a file declares is the host's part. */
class CorpusTest {
    private static final Path CORPUS = Path.of(System.getProperty("h2h.corpus", "absent"));

    @TestFactory
    Stream<DynamicTest> eachPain001GivesItsExpectedFigures() throws Exception {
        assumeTrue(Files.isDirectory(CORPUS.resolve("pain001")));
        StepRun validating = Reading.host("file");
        for (int version = 3; version <= 12; version++) {
            String name = "pain.001.001.%02d".formatted(version);
            validating.withSchema(
                    "urn:iso:std:iso:20022:tech:xsd:" + name,
                    SchemaFactory.newDefaultInstance()
                            .newSchema(CORPUS.resolve("xsd/" + name + ".xsd").toFile()));
        }
        validating.enforceSchemas();
        return CsvReader.builder()
                .fieldSeparator('\t')
                .ofNamedCsvRecord(Files.readString(CORPUS.resolve("expected.tsv")))
                .stream()
                .filter(row -> row.getField("path").startsWith("pain001/"))
                .map(row -> dynamicTest(row.getField("path"), () -> check(row, validating)));
    }

    private static void check(NamedCsvRecord row, StepRun validating) throws Exception {
        byte[] file = Files.readAllBytes(CORPUS.resolve(row.getField("path")));
        if (row.getField("cause").startsWith("FF01")) {
            assertThat(Reading.refusal(validating, new ByteArrayInputStream(file))
                            .code())
                    .isEqualTo(ErrorCode.FILE_002);
            return;
        }
        Reading reading = Reading.of(validating, new ByteArrayInputStream(file));
        assertThat(reading.payments).hasSize(Integer.parseInt(row.getField("tx_count")));
        assertThat(reading.found.fileTotals().count()).isEqualTo(Long.parseLong(row.getField("declared_count")));
        if (row.getField("declared_sum").equals("-")) {
            assertThat(reading.found.fileTotals().sum()).isNull();
        } else {
            assertThat(reading.found.fileTotals().sum()).isEqualByComparingTo(row.getField("declared_sum"));
        }
        Map<String, BigDecimal> sums = new TreeMap<>();
        reading.payments.forEach(payment -> sums.merge(payment.currency(), payment.amount(), BigDecimal::add));
        Map<String, String> expected =
                Splitter.on(';').withKeyValueSeparator('=').split(row.getField("sums"));
        assertThat(sums.keySet()).isEqualTo(expected.keySet());
        expected.forEach((currency, sum) -> assertThat(sums.get(currency)).isEqualByComparingTo(sum));

        Reading withNoSchema = Reading.of(Reading.host("file"), new ByteArrayInputStream(file));
        assertThat(withNoSchema.payments).isEqualTo(reading.payments);
    }
}
