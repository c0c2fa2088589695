package io.h2h.sandbox.cli;

import io.h2h.sandbox.system.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Checks the paths that the user names before anything is started. */
final class Inputs {
    private Inputs() {}

    static Path file(Path path) throws IOException {
        if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
            throw new IOException(path + " is not a file that can be read");
        }
        return path.toAbsolutePath();
    }

    static Path schemas(Path path) throws IOException {
        if (!Files.isDirectory(path)
                || Folders.list(path).stream().noneMatch(file -> file.toString().endsWith(".xsd"))) {
            throw new IOException(path + " is not a folder with .xsd files");
        }
        return path.toAbsolutePath().normalize();
    }
}
