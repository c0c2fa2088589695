package io.h2h.sandbox.system;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary folder that only its owner may enter, deleted on closing. */
public record ScratchFolder(Path path) implements Closeable {
    public static ScratchFolder create() throws IOException {
        return new ScratchFolder(Files.createTempDirectory("h2h-"));
    }

    @Override
    public void close() throws IOException {
        Folders.delete(path);
    }
}
