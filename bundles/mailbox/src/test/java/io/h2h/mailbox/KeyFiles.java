package io.h2h.mailbox;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** SSH keys, which are slow to make, and so are made once for all tests. */
final class KeyFiles implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("mailbox-keys");

    KeyFiles() throws IOException {}

    /** A name is OWNER-TYPE-BITS, such as {@code acme-rsa-2048}. */
    Path privateKey(String name) throws Exception {
        Path file = folder.resolve(name);
        if (!Files.exists(file)) {
            String[] parts = name.split("-");
            Program.run(folder, "", List.of("ssh-keygen", "-q", "-N", "", "-t", parts[1], "-b", parts[2], "-f", name))
                    .succeeded();
        }
        return file;
    }

    String publicKey(String name) throws Exception {
        return Files.readString(Path.of(privateKey(name) + ".pub"));
    }

    @Override
    public void close() throws IOException {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
