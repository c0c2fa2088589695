package io.h2h.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.Payments;
import io.h2h.itests.fixture.PlainFile;
import io.h2h.itests.fixture.SharedContainer;
import io.h2h.sandbox.partner.Keyring;
import io.h2h.sandbox.payments.PaymentOrder;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.Rule;
import org.junit.Test;

/** Runs the shell examples of the partner guide, in their order, as one script. */
public class PartnerGuideTest {
    private static final Pattern EXAMPLE = Pattern.compile("(?ms)^```sh\\n(.*?)^```");

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void theExamplesPayAndReport() throws IOException {
        String examples = EXAMPLE.matcher(Files.readString(Path.of("../docs/partner-guide.md")))
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.joining());
        Path folder = Files.createDirectory(gateway.newFile("guide"));
        PaymentOrder salary = Payments.ownBank();
        Files.writeString(folder.resolve("payroll.csv"), PlainFile.csv(salary).text());
        Program shell = Program.of("timeout", "120", "bash", "-euo", "pipefail", "-c", examples)
                .in(folder);

        String output;
        try (Keyring keyring = new Keyring()) {
            shell.environment()
                    .putAll(Map.of(
                            "GNUPGHOME", keyring.home().toString(),
                            "no_proxy", "127.0.0.1",
                            "URL", gateway.httpUrl(),
                            "TOKEN", gateway.api("ACME").token(),
                            "ACCOUNT", salary.debitAccount(),
                            "MY_KEY", keyring.importKey(gateway.keys().files().partnerSecret()),
                            "BANK_KEY", keyring.importKey(gateway.keys().files().bankPublic())));
            output = shell.output();
        }

        assertThat(output)
                .contains(
                        "\"verdict\":\"ACCEPT\"",
                        "\"status\":\"ACSC\"",
                        "\"status\":\"ACSP\"",
                        "\"available\":",
                        "\"openapi\":")
                .doesNotContain("\"verdict\":\"REJECT\"");
        assertThat(folder.resolve("report.xml")).content().contains(salary.reference(), "ACSC");
    }
}
