package io.h2h.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ConfigCommandsTest extends ConsoleFixture {
    @Test
    void aChangeIsMadeInTheNameOfTheConsolesUser() throws Exception {
        Files.writeString(folder.resolve("a.yaml"), "Société");
        assertThat(run("h2h:config-apply a.yaml")).contains("Added partner ACME.", "Applied.");
        assertThat(run("h2h:config-apply --dry-run a.yaml")).contains("nothing was changed");
        assertThat(gateway.calls).containsExactly("apply Société olga false", "apply Société olga true");
    }

    @Test
    void aFileThatCannotBeUsedFailsInOneLine() throws Exception {
        Files.writeString(folder.resolve("bad.yaml"), "bad");
        Files.write(folder.resolve("latin.yaml"), new byte[] {'a', (byte) 0xE9, 'b'});
        Files.write(folder.resolve("huge.yaml"), new byte[(16 << 20) + 1]);
        assertFails("h2h:config-apply bad.yaml", "Line 1: 'bad' is not known here");
        assertFails("h2h:config-apply latin.yaml", "is not UTF-8");
        assertFails("h2h:config-apply huge.yaml", "larger than 16 MiB");
        assertFails("h2h:config-apply none.yaml", "There is no file " + folder.resolve("none.yaml"));
        assertFails("h2h:config-apply " + folder, "is a folder");
        assertThat(gateway.calls).isEmpty();
    }

    @Test
    void anExportIsPrintedUnchanged() throws Exception {
        assertThat(run("h2h:config-export ACME")).isEqualTo("name: Société ACME\n");
        assertFails("h2h:config-export NOBODY", "There is no partner");
    }

    @Test
    void schemasComeFromFilesAndFolders() throws Exception {
        Path xsds = Files.createDirectory(folder.resolve("xsds"));
        assertFails("h2h:schema-install xsds", "There is no .xsd file");
        Files.writeString(xsds.resolve("b.XSD"), "urn:b");
        Files.writeString(xsds.resolve("a.xsd"), "urn:a");
        Files.writeString(xsds.resolve("notes.txt"), "notes");
        Files.writeString(folder.resolve("c.xsd"), "urn:c");
        assertThat(json("h2h:schema-install --json xsds c.xsd")).isEqualTo(parse("[\"urn:a\",\"urn:b\",\"urn:c\"]"));
    }

    @Test
    void aBadSchemaIsNamedAndTheOthersAreInstalled() throws Exception {
        Files.writeString(folder.resolve("a.xsd"), "junk");
        Files.writeString(folder.resolve("b.xsd"), "urn:b");
        assertFails("h2h:schema-install a.xsd b.xsd", "Installed 1 of 2 schemas. " + folder.resolve("a.xsd"));
        assertThat(run("h2h:schema-install")).contains("urn:b");
    }
}
