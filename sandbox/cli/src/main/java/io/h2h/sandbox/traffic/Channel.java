package io.h2h.sandbox.traffic;

import io.h2h.sandbox.Configuration;
import io.h2h.sandbox.partner.Mailbox;
import io.h2h.sandbox.system.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** A way for files to reach the bank and for reports to come back, as the partner sees it. */
public sealed interface Channel {
    String name();

    /** Tries once; success uses the sealed file up. */
    void send(Path sealed, String fileName) throws IOException;

    List<String> reportNames() throws IOException;

    /** All the reports so far, on this machine. */
    List<Path> collectReports() throws IOException;

    /** The sealed file must be on the inbox's file system. */
    record Directory(String name, Path inbox, Path outbox) implements Channel {
        /** A new channel of the partner, in that folder. */
        public static Directory addTo(Configuration configuration, Path folder) throws IOException {
            Path inbox = Files.createDirectories(folder.resolve("inbox"));
            Path outbox = Files.createDirectories(folder.resolve("outbox"));
            configuration.addChannel("directory").put("inbox", inbox.toString()).put("outbox", outbox.toString());
            return new Directory("directory", inbox, outbox);
        }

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

    /** Logs in anew for each file, to any one of the nodes, which all show the same mailbox. */
    record Sftp(String name, List<Mailbox> nodes, Path downloads) implements Channel {
        @Override
        public void send(Path sealed, String fileName) throws IOException {
            anyNode().upload(sealed, fileName);
            Files.delete(sealed);
        }

        @Override
        public List<String> reportNames() throws IOException {
            return anyNode().reports();
        }

        @Override
        public List<Path> collectReports() throws IOException {
            Folders.delete(downloads);
            anyNode().downloadAll(downloads);
            return Folders.list(downloads);
        }

        private Mailbox anyNode() {
            return nodes.get(ThreadLocalRandom.current().nextInt(nodes.size()));
        }
    }
}
