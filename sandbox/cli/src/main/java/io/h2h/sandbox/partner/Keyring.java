package io.h2h.sandbox.partner;

import io.h2h.sandbox.system.Program;
import io.h2h.sandbox.system.ScratchFolder;
import io.h2h.sandbox.system.Waiting;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A GnuPG home of its own, with its own agent, both gone after {@link #close}. It is in the temporary folder because the
 * agent's socket needs a short path. Keys are named by fingerprint.
 */
public final class Keyring implements Closeable {
    private final ScratchFolder home;

    /** A signing key with an encryption subkey. */
    public enum KeyType {
        CURVE25519("Key-Type: eddsa\nKey-Curve: ed25519\nSubkey-Type: ecdh\nSubkey-Curve: cv25519\n"),
        RSA3072("Key-Type: RSA\nKey-Length: 3072\nSubkey-Type: RSA\nSubkey-Length: 3072\n");

        private final String parameters;

        KeyType(String parameters) {
            this.parameters = parameters;
        }
    }

    public Keyring() throws IOException {
        home = ScratchFolder.create();
    }

    public Path home() {
        return home.path();
    }

    /** A new key with no passphrase and no expiry. */
    public String generate(String name, KeyType type) throws IOException {
        Path parameters = Files.writeString(
                home.path().resolve("parameters"),
                type.parameters + "Key-Usage: sign\nSubkey-Usage: encrypt\nName-Real: " + name
                        + "\nPreferences: AES256 SHA256 ZLIB ZIP Uncompressed\nExpire-Date: 0\n%no-protection\n");
        return lastField(gpg("--generate-key", parameters.toString()).output(), "KEY_CREATED", parameters);
    }

    public String importKey(Path file) throws IOException {
        return lastField(gpg("--import", absolute(file)).output(), "IMPORT_OK", file);
    }

    public void exportPublic(String key, Path file) throws IOException {
        gpg("--armor", "--output", absolute(file), "--export", key).output();
    }

    public void exportSecret(String key, Path file) throws IOException {
        gpg("--armor", "--output", absolute(file), "--export-secret-keys", key).output();
    }

    /** Signs and encrypts, with any further options of gpg. */
    public void seal(Path plain, Path sealed, String signer, String recipient, String... options) throws IOException {
        gpg(options)
                .with("--local-user", signer, "--recipient", recipient, "--output", absolute(sealed))
                .with("--sign", "--encrypt", absolute(plain))
                .output();
    }

    /** Decrypts. Unless the file was encrypted and bears a good signature of that key, it throws and leaves nothing. */
    public void open(Path sealed, Path plain, String signer) throws IOException {
        Program.Result result =
                gpg("--output", absolute(plain), "--decrypt", absolute(sealed)).run();
        boolean signed = statusLines(result.out(), "VALIDSIG").anyMatch(line -> line.endsWith(" " + signer));
        if (result.status() != 0
                || !signed
                || statusLines(result.out(), "DECRYPTION_OKAY").findAny().isEmpty()) {
            Files.deleteIfExists(plain);
            throw new IOException(sealed.getFileName() + " is not encrypted and signed by key " + signer + ". "
                    + result.err().strip());
        }
    }

    /** gpg on this keyring, with its status lines on standard output. */
    public Program gpg(String... arguments) {
        return Program.of("gpg", "--homedir", home.path().toString(), "--batch", "--yes", "--quiet", "--no-tty")
                .with("--trust-model", "always", "--no-auto-key-locate", "--status-fd", "1")
                .with(arguments);
    }

    @Override
    public void close() throws IOException {
        Waiting.despiteInterrupts(() -> {
            try (home) {
                Program.of("gpgconf", "--homedir", home.path().toString(), "--kill", "gpg-agent")
                        .run();
                Program.of("gpgconf", "--homedir", home.path().toString(), "--remove-socketdir")
                        .run();
            }
        });
    }

    private static Stream<String> statusLines(String status, String keyword) {
        return status.lines().filter(line -> line.startsWith("[GNUPG:] " + keyword));
    }

    private static String lastField(String status, String keyword, Path source) throws IOException {
        String line = statusLines(status, keyword)
                .findFirst()
                .orElseThrow(() -> new IOException("gpg got no key from " + source));
        return line.substring(line.lastIndexOf(' ') + 1);
    }

    private static String absolute(Path file) {
        return file.toAbsolutePath().toString();
    }
}
