package io.h2h.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.Assume.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.sandbox.Console;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.payments.SandboxBank;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.Rule;
import org.junit.Test;

/** {@code h2h:check} on files that other people's programs wrote, against the figures that were worked out apart. */
public class CorpusTest {
    private static final Path CORPUS = Path.of(System.getProperty("h2h.corpus", "absent"));

    /** Rows that could go either way, where the gateway's documented policy is the other way. */
    private static final Map<String, String> OUR_VERDICTS = Map.of(
            "mt101/prowide-output-trailer.fin", "ACCEPT",
            "mt101/wso2-3tx-cheque-zero-amount.fin", "ACCEPT",
            "nacha/ppd-mixedDebitCredit.ach", "REJECT");

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void everyFileGivesItsVerdictCountAndTotals() throws IOException {
        assumeTrue(Files.isRegularFile(CORPUS.resolve("expected.tsv")));
        List<NamedCsvRecord> rows;
        try (CsvReader<NamedCsvRecord> table =
                CsvReader.builder().fieldSeparator('\t').ofNamedCsvRecord(CORPUS.resolve("expected.tsv"))) {
            rows = table.stream().toList();
        }
        gateway.console().output("h2h:schema-install", CORPUS.resolve("xsd").toString());

        List<JsonNode> answers = check(rows);

        assertThat(answers).isNotEmpty().hasSameSizeAs(rows);
        SoftAssertions softly = new SoftAssertions();
        for (int i = 0; i < rows.size(); i++) {
            softly.assertThat(figuresOf(answers.get(i)))
                    .as("%s: %s", rows.get(i).getField("path"), answers.get(i).path("reason"))
                    .isEqualTo(figuresOf(rows.get(i)));
        }
        softly.assertAll();
    }

    /** In one visit to the console. */
    private List<JsonNode> check(List<NamedCsvRecord> rows) throws IOException {
        String script = rows.stream()
                .map(row -> CORPUS.resolve(row.getField("path")).toString())
                .map(file -> Console.line(List.of("h2h:check", "--partner", SandboxBank.PARTNER_ID, "--json", file)))
                .collect(Collectors.joining("; "));
        return Json.MAPPER
                .readerFor(JsonNode.class)
                .<JsonNode>readValues(gateway.script(script))
                .readAll();
    }

    private static String figuresOf(JsonNode answer) {
        Map<String, BigDecimal> totals = new TreeMap<>();
        answer.path("totals")
                .properties()
                .forEach(total -> add(totals, total.getKey(), total.getValue().asText()));
        return answer.path("verdict").asText() + " " + answer.path("count").asText() + " " + totals;
    }

    /** A NACHA row gives credits and debits apart; a check's totals cover all entries, the rejected debits too. */
    private static String figuresOf(NamedCsvRecord row) {
        Map<String, BigDecimal> totals = new TreeMap<>();
        Pattern.compile("([A-Z]{3})[.a-z]*=([\\d.]+)")
                .matcher(row.getField("sums"))
                .results()
                .forEach(sum -> add(totals, sum.group(1), sum.group(2)));
        String verdict = row.getField("basis").equals("policy")
                ? OUR_VERDICTS.getOrDefault(row.getField("path"), row.getField("verdict"))
                : row.getField("verdict");
        return verdict + " " + row.getField("tx_count") + " " + totals;
    }

    private static void add(Map<String, BigDecimal> totals, String currency, String amount) {
        totals.put(
                currency,
                totals.getOrDefault(currency, BigDecimal.ZERO)
                        .add(new BigDecimal(amount))
                        .stripTrailingZeros());
    }
}
