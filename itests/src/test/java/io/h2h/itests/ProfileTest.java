package io.h2h.itests;

import static io.h2h.itests.fixture.Payments.mistyped;
import static io.h2h.itests.fixture.Payments.otherBank;
import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.Payments.withReference;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.Assume.assumeTrue;

import io.h2h.itests.fixture.Answer;
import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.IsoSchemas;
import io.h2h.itests.fixture.SharedContainer;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Rule;
import org.junit.Test;

/** What the bank sets up decides how a file is checked and answered. */
public class ProfileTest {
    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void rulesRejectAndHoldPayments() throws IOException {
        gateway.useProfile("""
                rules:
                  - {field: reference, pattern: "PAY-[0-9]+", message: "Use the payroll's own reference."}
                  - {field: amount, max: "50000", currency: EUR, action: hold}
                """);

        Answer answer = gateway.send(pain001(
                ownBank().withAmount(new BigDecimal("50000.00")),
                withReference(ownBank(), "BONUS"),
                ownBank().withAmount(new BigDecimal("50000.01"))));

        assertThat(answer.statuses()).containsExactly("ACSC", "RJCT CH16", "PDNG NARR");
        assertThat(answer.payments().get(1).explanation()).contains("Use the payroll's own reference.");
        assertThat(answer.payments().get(2).explanation()).startsWith("VAL_016");
    }

    @Test
    public void aProfileCanAskForCsvReports() throws IOException {
        gateway.useProfile("steps: {reporting: [{TRANSFORM_ACK: {format: csv}}, PGP_ENCRYPT, DELIVER_ACK]}");

        Answer answer = gateway.send(pain001(ownBank(), mistyped(), otherBank()));

        assertThat(answer.kind()).isEqualTo("CSV");
        assertThat(answer.verdict()).isEqualTo("PART");
        assertThat(answer.statuses()).containsExactly("ACSC", "RJCT AC01", "ACSP");
    }

    @Test
    public void theBanksOwnSchemaAppliesOnceItIsInstalled() throws IOException {
        Path xsd = gateway.newFile("stricter.xsd");
        try (InputStream resource = getClass().getResourceAsStream("stricter-pain.001.001.05.xsd")) {
            Files.copy(resource, xsd);
        }
        assertThat(sendVersion5("FREE-").verdict()).isEqualTo("ACSC");

        gateway.console().output("h2h:schema-install", xsd.toString());

        Answer violation = sendVersion5("FREE-");
        assertThat(violation.verdict()).isEqualTo("RJCT FF01");
        assertThat(violation.file().explanation()).startsWith("FILE_002");
        assertThat(sendVersion5("MSG-").verdict()).isEqualTo("ACSC");
    }

    @Test
    public void aFileThatBreaksIsosSchemaIsRejected() throws IOException {
        assumeTrue("ISO's schemas are at hand", IsoSchemas.of("pain.001.001.03").isPresent());

        Answer answer = gateway.send(pain001(ownBank()).edited(">SHAR<", ">HALF<"));

        assertThat(answer.verdict()).isEqualTo("RJCT FF01");
        assertThat(answer.file().explanation()).startsWith("FILE_002").contains("HALF");
    }

    private Answer sendVersion5(String messageIdPrefix) throws IOException {
        return gateway.send(pain001(ownBank()).inVersion(5).edited("MSG-", messageIdPrefix));
    }
}
