package io.h2h.shell;

import static io.h2h.shell.GatewayCommand.failure;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.karaf.shell.support.CommandException;

/** A file on the node that an operator named. Each failure names it. */
record LocalFile(Path path) {
    private static final int MAX_MEBIBYTES = 16;
    private static final int MAX_BYTES = MAX_MEBIBYTES << 20;

    InputStream open() throws CommandException, IOException {
        if (Files.isDirectory(path)) {
            throw failure(path + " is a folder; name a file.");
        }
        try {
            return Files.newInputStream(path);
        } catch (NoSuchFileException e) {
            throw failure("There is no file " + path + " on this node.");
        } catch (AccessDeniedException e) {
            throw failure("The gateway may not read " + path + ".");
        }
    }

    byte[] bytes() throws CommandException, IOException {
        try (InputStream in = open()) {
            return bytes(in, path.toString());
        }
    }

    String text() throws CommandException, IOException {
        try (InputStream in = open()) {
            return text(in, path.toString());
        }
    }

    static String text(InputStream in, String name) throws CommandException, IOException {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes(in, name))).toString();
        } catch (CharacterCodingException e) {
            throw failure(name + " is not UTF-8 text.");
        }
    }

    private static byte[] bytes(InputStream in, String name) throws CommandException, IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw failure(name + " is larger than " + MAX_MEBIBYTES + " MiB.");
        }
        return bytes;
    }
}
