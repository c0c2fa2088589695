package io.h2h.itests;

import static io.h2h.itests.fixture.Payments.ownBank;
import static io.h2h.itests.fixture.PlainFile.pain001;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Gateway;
import io.h2h.itests.fixture.PlainFile;
import io.h2h.itests.fixture.SharedContainer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Rule;
import org.junit.Test;

public class ClassLoaderTest {
    private static final int UPDATES = 50;
    private static final int VERSION = 6;

    @Rule
    public final Gateway gateway = SharedContainer.gateway();

    @Test
    public void theTransformBundlesOldClassLoadersAreCollected() throws IOException {
        installSchema();
        PlainFile againstTheSchema = pain001(ownBank()).inVersion(VERSION).edited("MSG-", "FREE-");
        assertThat(verdictOn(againstTheSchema)).isEqualTo("RJCT FF01");

        for (int update = 0; update < UPDATES; update++) {
            gateway.console().output("bundle:update", "h2h-transform");
            assertThat(verdictOn(pain001(ownBank()).inVersion(VERSION))).isEqualTo("ACSC");
        }

        gateway.karaf().awaitLoadersOf("io.h2h.transform.pain001.Pain001Format", 1);
    }

    private String verdictOn(PlainFile file) throws IOException {
        return gateway.upload(file, gateway.polled(), gateway.keys().signedByPartner())
                .answer()
                .verdict();
    }

    private void installSchema() throws IOException {
        try (InputStream resource = getClass().getResourceAsStream("stricter-pain.001.001.05.xsd")) {
            String schema = new String(resource.readAllBytes(), UTF_8).replace("001.001.05", "001.001.0" + VERSION);
            Path xsd = Files.writeString(gateway.newFile("stricter.xsd"), schema);
            gateway.console().output("h2h:schema-install", xsd.toString());
        }
    }
}
