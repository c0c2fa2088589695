package io.h2h.sandbox.partner;

import io.h2h.sandbox.system.OpenSsh;
import io.h2h.sandbox.system.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The partner's folders at the bank, through OpenSSH's {@code sftp}. The known hosts are beside the key. */
public record Mailbox(int port, String user, Path key, Path knownHosts) {
    /** Returns once the bank has acknowledged the whole file. */
    public void upload(Path file, String name) throws IOException {
        sftp("put " + quote(file.toAbsolutePath().toString()) + " " + quote("inbox/" + name));
    }

    /** The names in the outbox. */
    public List<String> reports() throws IOException {
        return sftp("cd outbox", "ls -1a")
                .lines()
                .filter(name -> !name.equals(".") && !name.equals(".."))
                .toList();
    }

    public void download(String name, Path target) throws IOException {
        sftp("get " + quote("outbox/" + name) + " "
                + quote(target.toAbsolutePath().toString()));
    }

    /** Copies the outbox to a folder that does not exist yet. */
    public void downloadAll(Path folder) throws IOException {
        sftp("get -R outbox " + quote(folder.toAbsolutePath().toString()));
    }

    private String sftp(String... commands) throws IOException {
        try (ScratchFolder scratch = ScratchFolder.create()) {
            // The @ keeps sftp from echoing a command.
            Path batch = Files.write(
                    scratch.path().resolve("batch"),
                    Stream.of(commands).map(command -> "@" + command).toList());
            return OpenSsh.client(
                            "sftp", port, user, key, knownHosts.getFileName().toString())
                    .with("-o", "StrictHostKeyChecking=yes", "-b", batch.toString(), "127.0.0.1")
                    .output();
        }
    }

    /** Outside quotes, a backslash takes the meaning from any character, wildcards too. */
    private static String quote(String path) throws IOException {
        if (path.chars().anyMatch(Character::isISOControl)) {
            throw new IOException("sftp cannot send a file whose name has a control character");
        }
        return path.replaceAll("([ \"'#\\\\*?\\[])", "\\\\$1");
    }
}
