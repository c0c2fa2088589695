package io.h2h.security;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The real gpg, with a home of its own. Keys are named by their user id. */
final class Gpg implements AutoCloseable {
    private final Path home;

    Gpg() throws IOException {
        // A socket's path must be short.
        home = Files.createTempDirectory(Path.of("/tmp"), "gpg");
        Files.writeString(home.resolve("gpg-agent.conf"), "s2k-count 65536\n");
    }

    /** A sign-only Ed25519 primary key with an encryption subkey; returns its fingerprint. */
    String newKey(String name) throws Exception {
        String fingerprint = newPrimary(name, "ed25519 sign never", "");
        run("--quick-add-key " + fingerprint + " cv25519 encr never");
        return fingerprint;
    }

    String newPrimary(String name, String algorithmUsageExpiry, String options) throws Exception {
        run(options + " --quick-generate-key " + name + " " + algorithmUsageExpiry);
        return fingerprints(name).get(0);
    }

    List<String> fingerprints(String name) throws Exception {
        return text("--with-colons --list-keys =" + name)
                .lines()
                .filter(line -> line.startsWith("fpr:"))
                .map(line -> line.split(":")[9])
                .toList();
    }

    String publicKey(String name) throws Exception {
        return text("--armor --export =" + name);
    }

    byte[] secretKey(String name) throws Exception {
        return run("--armor --export-secret-keys =" + name);
    }

    void revoke(String fingerprint) throws Exception {
        String certificate = Files.readString(home.resolve("openpgp-revocs.d/" + fingerprint + ".rev"));
        run("--import", certificate.replace(":-----BEGIN", "-----BEGIN").getBytes(UTF_8));
    }

    static String daysAgo(int days) {
        return "--faked-system-time "
                + Instant.now().minus(Duration.ofDays(days)).getEpochSecond();
    }

    String text(String arguments) throws Exception {
        return new String(run(arguments), UTF_8);
    }

    byte[] run(String arguments) throws Exception {
        return run(arguments, new byte[0]);
    }

    byte[] run(String arguments, byte[] input) throws Exception {
        List<String> command = new ArrayList<>(List.of("gpg", "--homedir", home.toString(), "--passphrase", ""));
        command.addAll(Splitter.on(' ')
                .omitEmptyStrings()
                .splitToList("--batch --no-tty --trust-model always --pinentry-mode loopback " + arguments));
        Process process = new ProcessBuilder(command)
                .redirectInput(Files.write(home.resolve("input"), input).toFile())
                .redirectError(home.resolve("errors").toFile())
                .start();
        byte[] output = process.getInputStream().readAllBytes();
        assertThat(process.waitFor()).as(() -> arguments + ": " + log()).isZero();
        return output;
    }

    /** What the last run wrote to its standard error. */
    String log() {
        try {
            return Files.readString(home.resolve("errors"), ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws Exception {
        new ProcessBuilder("gpgconf", "--homedir", home.toString(), "--kill", "all")
                .start()
                .waitFor();
        try (Stream<Path> files = Files.walk(home)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        }
    }
}
