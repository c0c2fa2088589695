package io.h2h.fileadapter;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.h2h.api.report.ReportFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A directory of this machine. */
final class LocalFolder implements Folder {
    /** Any more wait for a later poll. */
    private static final int MAX_LISTED_FILES = 10_000;

    private final Path directory;
    /** A name that is not valid in the system's encoding can only be reached by the path that the listing gave. */
    private final Map<String, Path> undecodable = new HashMap<>();

    LocalFolder(Path directory) {
        this.directory = directory;
    }

    @Override
    public List<Entry> list() throws IOException {
        undecodable.clear();
        List<Entry> entries = new ArrayList<>();
        try (DirectoryStream<Path> paths = Files.newDirectoryStream(directory)) {
            for (Path path : paths) {
                String name = path.getFileName().toString();
                if (InboxNames.isIgnored(name)) {
                    continue;
                }
                if (InboxNames.isUndecodable(name)) {
                    undecodable.put(name, path);
                }
                find(name).ifPresent(entries::add);
                if (entries.size() == MAX_LISTED_FILES) {
                    break;
                }
            }
        }
        return entries;
    }

    @Override
    public Optional<Entry> find(String name) throws IOException {
        BasicFileAttributes file;
        try {
            file = Files.readAttributes(path(name), BasicFileAttributes.class, NOFOLLOW_LINKS);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
        return file.isRegularFile()
                ? Optional.of(new Entry(name, file.size(), file.fileKey() + " " + file.lastModifiedTime()))
                : Optional.empty();
    }

    @Override
    public LocalBytes read(String name, long length) throws IOException {
        return LocalBytes.startOf(path(name), length);
    }

    @Override
    public void write(String name, ReportFile.Content content) throws IOException {
        try (FileChannel file = FileChannel.open(path(name), CREATE_NEW, WRITE)) {
            LocalBytes.copy(content, file);
            file.force(true);
        }
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(path(from), path(to), ATOMIC_MOVE);
    }

    @Override
    public void deleteIfPresent(String name) throws IOException {
        Files.deleteIfExists(path(name));
    }

    @Override
    public void sync() throws IOException {
        // Windows cannot open a directory.
        if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel entries = FileChannel.open(directory, READ)) {
                entries.force(true);
            }
        }
    }

    @Override
    public void close() {}

    private Path path(String name) {
        Path listed = undecodable.get(name);
        return listed != null ? listed : directory.resolve(name);
    }
}
