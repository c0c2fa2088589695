package io.h2h.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.h2h.sandbox.partner.Keyring;
import io.h2h.sandbox.partner.Partner;
import io.h2h.sandbox.system.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxTest {
    @TempDir
    Path folder;

    @Test
    void refusesAFolderThatHoldsSomethingElse() throws IOException {
        Path own = Files.createFile(folder.resolve("notes.txt"));

        assertThatThrownBy(() -> prepare(folder)).hasMessageContaining("not a sandbox");
        assertThat(Folders.list(folder)).containsExactly(own);
    }

    @Test
    void refusesAPathThatKarafCannotRunIn() {
        assertThatThrownBy(() -> prepare(folder.resolve("100%"))).hasMessageContaining("Karaf cannot run in");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void isPrivateAndKeepsItsKeysAndPortsWhenItGrows() throws IOException {
        Path dir = folder.resolve("a long name ".repeat(15));
        Sandbox first = prepare(dir);
        String bankKey = Files.readString(first.keys().bankPublic());

        Sandbox second =
                Sandbox.prepare(dir, new SandboxOptions(2, null, null, false, Keyring.KeyType.CURVE25519), news -> {});

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(dir)))
                .isEqualTo("rwx------");
        assertThat(second.keys().bankPublic()).hasContent(bankKey);
        assertThat(second.nodes().get(0).ports()).isEqualTo(first.nodes().get(0).ports());
        assertThat(prepare(dir).nodes()).hasSize(2);
    }

    @Test
    void takesNoOtherProgramForANode() throws IOException {
        Node node = prepare(folder).nodes().get(0);
        Files.writeString(
                Files.createDirectory(node.home()).resolve("karaf.pid"),
                ProcessHandle.current().pid() + "\n");

        assertThat(node.daemon().isRunning()).isFalse();
    }

    @Test
    void reportsANodeThatDiesInStartUpWithItsLog() throws IOException {
        Node node = prepare(folder).nodes().get(0);
        Files.writeString(
                Files.createDirectories(node.home().resolve("bin")).resolve("karaf"), "echo Too small a heap; exit 1");

        node.launch();

        assertThatThrownBy(node::awaitConsole)
                .hasMessageContaining("node1 has ended")
                .hasMessageContaining("Too small a heap");
    }

    @Test
    void thePartnerOpensOnlyWhatTheBankSigned() throws IOException {
        Sandbox sandbox = prepare(folder.resolve("sandbox"));
        Path plain = Files.writeString(folder.resolve("plain"), "a report");
        Path sealed = folder.resolve("sealed");
        Path opened = folder.resolve("opened");
        try (Partner partner = sandbox.partner();
                Keyring keyring = new Keyring()) {
            String partnerKey = keyring.importKey(sandbox.keys().partnerSecret());

            keyring.seal(plain, sealed, keyring.importKey(sandbox.keys().bankSecret()), partnerKey);
            partner.open(sealed, opened);
            assertThat(opened).hasContent("a report");

            keyring.seal(plain, sealed, partnerKey, partnerKey);
            assertThatThrownBy(() -> partner.open(sealed, opened)).hasMessageContaining("not encrypted and signed");
            assertThat(opened).doesNotExist();
        }
    }

    private static Sandbox prepare(Path dir) throws IOException {
        return Sandbox.prepare(dir, SandboxOptions.DEFAULTS, news -> {});
    }
}
