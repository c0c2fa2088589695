package io.h2h.sandbox.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Whole folders, copied and deleted without following links. */
public final class Folders {
    private Folders() {}

    public static void copy(Path source, Path target) throws IOException {
        Path root = source.toRealPath();
        try (Stream<Path> all = Files.walk(root)) {
            for (Path path : all.toList()) {
                Files.copy(path, target.resolve(root.relativize(path)), LinkOption.NOFOLLOW_LINKS);
            }
        }
    }

    public static void delete(Path folder) throws IOException {
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : list(folder)) {
                delete(child);
            }
        }
        Files.deleteIfExists(folder);
    }

    public static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        }
    }

    /** What a program wrote, which need not be valid text. */
    static String text(Path file) throws IOException {
        return new String(Files.readAllBytes(file), UTF_8);
    }
}
