package io.h2h.mailbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A finished run of one of OpenSSH's programs. */
record Program(int status, String output) {
    static Program run(Path directory, String input, List<String> command) throws IOException, InterruptedException {
        Path log = Files.createTempFile(directory, "output", ".log");
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            try (OutputStream stdin = process.getOutputStream()) {
                stdin.write(input.getBytes(UTF_8));
            }
            assertThat(process.waitFor(60, TimeUnit.SECONDS))
                    .as("%s ends", command)
                    .isTrue();
            return new Program(process.exitValue(), Files.readString(log));
        } finally {
            process.destroyForcibly();
        }
    }

    String succeeded() {
        assertThat(status).as(output).isZero();
        return output;
    }

    String failed() {
        assertThat(status).as(output).isNotZero();
        return output;
    }
}
