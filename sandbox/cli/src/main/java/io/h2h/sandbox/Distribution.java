package io.h2h.sandbox;

import io.h2h.sandbox.system.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The unpacked distribution that nodes are copied from. */
public record Distribution(Path home) {
    /** The one whose {@code bin/h2h} started this process. */
    public static Distribution current() throws IOException {
        String home = System.getProperty("h2h.home");
        if (home == null) {
            throw new IOException("The system property h2h.home is not set; start this with bin/h2h");
        }
        return new Distribution(Path.of(home));
    }

    /** This command's jar, which holds the simulator too. */
    Path commandJar() {
        return home.resolve("lib/h2h/h2h-sandbox-cli.jar");
    }

    public Path memoryCoreJar() {
        return home.resolve("lib/h2h/h2h-sandbox-memory-core.jar");
    }

    /** A Karaf home that has never run. Copies, not links, so that a rebuild cannot hurt a running node. */
    void copyTo(Path karafHome) throws IOException {
        Files.createDirectories(karafHome.resolve("deploy"));
        for (String part : List.of("bin", "etc", "lib", "system")) {
            Folders.copy(home.resolve(part), karafHome.resolve(part));
        }
    }
}
