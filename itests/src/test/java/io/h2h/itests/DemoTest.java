package io.h2h.itests;

import static org.assertj.core.api.Assertions.assertThat;

import io.h2h.itests.fixture.Archive;
import io.h2h.sandbox.system.Program;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class DemoTest {
    @Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    @Test
    public void theUnpackedArchiveRunsTheDemoWithNoMavenRepository() throws IOException {
        Path emptyUserHome = folder.newFolder("user").toPath();
        Program demo = Archive.command(folder.newFolder("h2h").toPath(), "demo").in(emptyUserHome);
        demo.environment().put("HOME", emptyUserHome.toString());
        demo.environment().put("JAVA_TOOL_OPTIONS", "-Duser.home=" + emptyUserHome);

        assertThat(demo.output())
                .contains("PART", "ACSC", "ACSP", "RJCT AC01")
                .containsPattern("Paid: [1-9]")
                .containsPattern("Refused: [1-9]");
        assertThat(emptyUserHome.resolve(".m2")).doesNotExist();
    }
}
