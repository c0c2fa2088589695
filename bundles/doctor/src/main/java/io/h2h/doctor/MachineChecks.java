package io.h2h.doctor;

import io.h2h.host.operator.Doctor.Level;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The node's user, folders, disk and heap. */
final class MachineChecks {
    private static final long MIB = 1L << 20;
    private static final long DISK_TO_FAIL_MIB = 1024;
    private static final long DISK_TO_WARN_MIB = 10 * 1024;
    /** The JVM tells about a ninth less than it was given. */
    private static final long HEAP_TO_FAIL_MIB = 220;

    private static final long HEAP_TO_WARN_MIB = 880;

    private MachineChecks() {}

    static void check(Findings out, Installation node, long heapBytes) {
        String user = node.property("user.name", "");
        out.judge(!user.equals("root"), Level.FAIL, "The node runs as " + user + ".", "Run it as a user of its own.");
        for (String property : List.of("karaf.etc", "karaf.data")) {
            Path folder = node.folder(property);
            boolean open = isOpenToAll(folder, PosixFilePermission.OTHERS_EXECUTE);
            out.judge(
                    !open,
                    Level.FAIL,
                    folder + " is " + (open ? "open" : "closed") + " to other users.",
                    "Run chmod o-rwx " + folder);
        }
        Path deploy = node.folder("karaf.base").resolve("deploy");
        if (isOpenToAll(deploy, PosixFilePermission.OTHERS_WRITE)) {
            out.fail(
                    "Every user of this machine can install code through " + deploy + ".", "Run chmod o-rwx " + deploy);
        }
        Set<Path> folders = new TreeSet<>(Set.of(node.folder("karaf.data")));
        for (String listener : List.of(Installation.HTTP, Installation.MAILBOX)) {
            folders.add(Path.of(node.settings(listener)
                    .text("spoolDirectory", node.folder("karaf.data").toString())));
        }
        for (Path folder : folders) {
            long free = folder.toFile().getUsableSpace() / MIB;
            out.judge(
                    free >= DISK_TO_WARN_MIB,
                    free >= DISK_TO_FAIL_MIB ? Level.WARN : Level.FAIL,
                    folder + " has " + free + " MiB free.",
                    "Keep 10 GiB free for uploads under way, duplicate keys and logs.");
        }
        long heap = heapBytes / MIB;
        out.judge(
                heap >= HEAP_TO_WARN_MIB,
                heap >= HEAP_TO_FAIL_MIB ? Level.WARN : Level.FAIL,
                "The heap may grow to " + heap + " MiB.",
                "Set JAVA_MAX_MEM to 1g or more.");
    }

    /** Whether any user has a permission, and can pass all the folders above. */
    static boolean isOpenToAll(Path path, PosixFilePermission permission) {
        if (!Files.exists(path)
                || !path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            return false;
        }
        try {
            Path real = path.toRealPath();
            Path parent = real.getParent();
            return Files.getPosixFilePermissions(real).contains(permission)
                    && (parent == null || isOpenToAll(parent, PosixFilePermission.OTHERS_EXECUTE));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
