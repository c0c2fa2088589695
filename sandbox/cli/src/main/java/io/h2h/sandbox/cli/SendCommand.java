package io.h2h.sandbox.cli;

import io.h2h.sandbox.Sandbox;
import io.h2h.sandbox.Submission;
import io.h2h.sandbox.partner.Partner;
import io.h2h.sandbox.system.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "send",
        description = "Act as the partner: sign, encrypt, upload, wait, and print the final status report.")
final class SendCommand implements Callable<Integer> {
    static final long DEFAULT_TIMEOUT_SECONDS = 1800;

    @Mixin
    SandboxOption dir = new SandboxOption();

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "How long to wait (default: ${DEFAULT-VALUE}).")
    long timeoutSeconds = DEFAULT_TIMEOUT_SECONDS;

    @Parameters(paramLabel = "FILE", description = "A plain payment file.")
    Path file = Path.of("");

    @Override
    public Integer call() throws IOException {
        Path plain = Inputs.file(file);
        try (ScratchFolder scratch = ScratchFolder.create()) {
            Path report = scratch.path().resolve("report");
            send(dir.open(), plain, report, Duration.ofSeconds(timeoutSeconds));
            Files.copy(report, System.out);
            System.out.flush();
        }
        return 0;
    }

    /** Leaves the final report, decrypted and verified, in {@code report}, and returns the gateway's id of the file. */
    static String send(Sandbox sandbox, Path plain, Path report, Duration limit) throws IOException {
        try (Partner partner = sandbox.partner()) {
            Path sealed = report.resolveSibling("upload.pgp");
            String name = plain.getFileName() + ".pgp";
            partner.seal(plain, sealed);
            Submission submission = Submission.upload(sandbox, sealed, name);
            Terminal.progress(
                    "Signed, encrypted and uploaded " + name + " over SFTP; it is file " + submission.fileId());
            submission.awaitFinalReport(partner, report, limit, Terminal::progress);
            return submission.fileId();
        }
    }
}
