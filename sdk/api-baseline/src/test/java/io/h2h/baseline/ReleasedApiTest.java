package io.h2h.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.api.Payment;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ReleasedApiTest {
    private static final Path RELEASED = Path.of("released-api.txt");

    @Test
    void everyPackageHasTheVersionThatItsChangesCallFor() throws Exception {
        Signature current = Signature.of(Path.of(Payment.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI()));
        if (Boolean.getBoolean("api.release")) {
            Files.writeString(RELEASED, current.text());
        }

        assertThat(current.complaintsAgainst(Signature.parse(Files.readString(RELEASED))))
                .as("API changes since the release; see \"Versions\" in docs/plugins.md")
                .isEmpty();
    }
}
