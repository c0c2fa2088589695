package io.h2h.itests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.h2h.itests.fixture.Archive;
import io.h2h.sandbox.Json;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class SoakTest {
    @Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    @Test
    public void eachBundleGoesUpAndBackWhileFilesFlowAndNoFileSuffers() throws IOException {
        Program.Result soak = Archive.command(folder.newFolder("h2h").toPath(), "soak", "--short", "--json")
                .run();

        assertThat(soak.status()).as(soak.text()).isZero();
        System.out.println(soak.out());
        JsonNode result = Json.MAPPER.readTree(soak.out());
        assertThat(result.path("swapsServed").asInt()).isEqualTo(16);
        assertThat(result.path("postings").asLong()).isPositive();
        assertThat(result.path("camelStarts").asInt()).isOne();
        assertThat(result.at("/pause/swapping/files").asInt()).isPositive();
    }
}
