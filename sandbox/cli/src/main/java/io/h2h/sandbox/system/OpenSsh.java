package io.h2h.sandbox.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** OpenSSH's programs, with one key and none of the user's own settings. */
public final class OpenSsh {
    private OpenSsh() {}

    /** Writes the key, and its public half beside it. */
    public static void generateKey(Path key, String type) throws IOException {
        Files.deleteIfExists(key);
        Program.of("ssh-keygen", "-q", "-t", type, "-N", "", "-C", "", "-f", key.toString())
                .output();
    }

    /** The key's type and its text, as in {@code authorized_keys}. */
    public static String publicKey(Path key) throws IOException {
        return Files.readString(key.resolveSibling(key.getFileName() + ".pub")).strip();
    }

    /**
     * {@code ssh} or {@code sftp}, for a loopback port. It runs in the key's folder, where the known hosts must be too,
     * because OpenSSH gives spaces and percent signs in such paths a meaning.
     */
    public static Program client(String program, int port, String user, Path key, String knownHosts) {
        Program client = Program.of(
                        program, "-F", "/dev/null", "-i", key.getFileName().toString())
                .in(key.toAbsolutePath().resolveSibling(""));
        for (String option : List.of(
                "Port=" + port,
                "User=" + user,
                "UserKnownHostsFile=" + knownHosts,
                "GlobalKnownHostsFile=/dev/null",
                "IdentitiesOnly=yes",
                "IdentityAgent=none",
                "BatchMode=yes",
                "LogLevel=ERROR",
                "KexAlgorithms=curve25519-sha256,ecdh-sha2-nistp256",
                "ConnectTimeout=30",
                "ServerAliveInterval=30")) {
            client.with("-o", option);
        }
        return client;
    }
}
