package io.h2h.sandbox.traffic;

import io.h2h.sandbox.partner.Mailbox;
import io.h2h.sandbox.system.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** A way for files to reach the bank and for reports to come back, as the partner sees it. */
public sealed interface Channel {
    String name();

    /** Tries once, and uses the sealed file up. */
    void send(Path sealed, String fileName) throws IOException;

    List<String> reportNames() throws IOException;

    /** All the reports so far, on this machine. */
    List<Path> collectReports() throws IOException;

    /** The sealed file must be on the inbox's file system. */
    record Directory(String name, Path inbox, Path outbox) implements Channel {
        @Override
        public void send(Path sealed, String fileName) throws IOException {
            Files.move(sealed, inbox.resolve(fileName), StandardCopyOption.ATOMIC_MOVE);
        }

        @Override
        public List<String> reportNames() throws IOException {
            return collectReports().stream()
                    .map(report -> report.getFileName().toString())
                    .toList();
        }

        @Override
        public List<Path> collectReports() throws IOException {
            return Folders.list(outbox).stream()
                    .filter(report -> !report.getFileName().toString().startsWith("."))
                    .toList();
        }
    }

    /** Logs in anew for each file. */
    record Sftp(String name, Mailbox mailbox, Path downloads) implements Channel {
        @Override
        public void send(Path sealed, String fileName) throws IOException {
            mailbox.upload(sealed, fileName);
            Files.delete(sealed);
        }

        @Override
        public List<String> reportNames() throws IOException {
            return mailbox.reports();
        }

        @Override
        public List<Path> collectReports() throws IOException {
            Folders.delete(downloads);
            mailbox.downloadAll(downloads);
            return Folders.list(downloads);
        }
    }
}
