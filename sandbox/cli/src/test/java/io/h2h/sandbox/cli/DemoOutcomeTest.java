package io.h2h.sandbox.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.sandbox.LedgerEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoOutcomeTest {
    private static final String CHECK = """
            {"verdict": "ACCEPT", "totals": {"EUR": "13.50"}, "payments": [
              {"reference": "A", "debitAccount": "1", "creditAccount": "2", "beneficiaryName": "Ada", "amount": "10.50", "currency": "EUR"},
              {"reference": "B", "debitAccount": "1", "creditAccount": "3", "beneficiaryName": "Bo", "amount": "3.00", "currency": "EUR"}]}
            """;
    private static final String REPORT = """
            <Document><OrgnlGrpInfAndSts><GrpSts>PART</GrpSts></OrgnlGrpInfAndSts>
              <TxInfAndSts><OrgnlEndToEndId>A</OrgnlEndToEndId><TxSts>ACSC</TxSts></TxInfAndSts>
              <TxInfAndSts><OrgnlEndToEndId>B</OrgnlEndToEndId><TxSts>RJCT</TxSts>
                <StsRsnInf><Rsn><Cd>AC01</Cd></Rsn><AddtlInf>No such</AddtlInf><AddtlInf>account.</AddtlInf></StsRsnInf>
              </TxInfAndSts></Document>
            """;

    @TempDir
    Path folder;

    @Test
    void tellsWhatWasPaidAndWhyTheRestWasNot() throws IOException {
        assertThat(String.join("\n", outcome(posting("F-1", "10.50"))))
                .containsSubsequence(
                        "Paid: 1 (10.50 EUR)",
                        "Ada",
                        "ACSC",
                        "Refused: 1 (3.00 EUR)",
                        "Bo",
                        "RJCT AC01",
                        "No such account.");
    }

    @Test
    void failsWhenTheLedgerDisagrees() {
        assertThatThrownBy(this::outcome).hasMessageContaining("A is paid");
        assertThatThrownBy(() -> outcome(posting("F-1", "10.51"))).hasMessageContaining("A is paid");
        assertThatThrownBy(() -> outcome(posting("F-1", "10.50"), posting("F-1", "10.50")))
                .hasMessageContaining("A is paid");
        assertThatThrownBy(() -> outcome(posting("F-1", "10.50"), posting("F-2", "3.00")))
                .hasMessageContaining("the ledger has 2");
    }

    /** The ledger ends in a line that is still being written. */
    private List<String> outcome(String... postings) throws IOException {
        Path ledger = Files.writeString(folder.resolve("ledger"), String.join("", postings) + "{\"trnId\":");
        return new DemoOutcome("F", LedgerEntry.readAll(ledger))
                .read(
                        Files.writeString(folder.resolve("report"), REPORT),
                        new DryRun(Files.writeString(folder.resolve("check"), CHECK)));
    }

    private static String posting(String paymentId, String amount) {
        return "{\"paymentId\":\"" + paymentId + "\",\"amount\":\"" + amount + "\",\"currency\":\"EUR\"}\n";
    }
}
