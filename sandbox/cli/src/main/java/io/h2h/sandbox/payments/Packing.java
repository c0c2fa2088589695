package io.h2h.sandbox.payments;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** What is put around a payment file before it is signed and encrypted. */
public enum Packing {
    NONE(""),
    GZIP(".gz"),
    ZIP(".zip");

    private final String suffix;

    Packing(String suffix) {
        this.suffix = suffix;
    }

    /** Replaces a file by its archive, whose name is the file's with the usual suffix. */
    public Path pack(Path file) throws IOException {
        if (this == NONE) {
            return file;
        }
        Path archive = file.resolveSibling(file.getFileName() + suffix);
        try (OutputStream bytes = new BufferedOutputStream(Files.newOutputStream(archive));
                OutputStream out = this == GZIP ? new GZIPOutputStream(bytes) : new ZipOutputStream(bytes)) {
            if (out instanceof ZipOutputStream zip) {
                zip.putNextEntry(new ZipEntry(file.getFileName().toString()));
            }
            Files.copy(file, out);
        }
        Files.delete(file);
        return archive;
    }
}
