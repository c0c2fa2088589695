package io.h2h.sandbox;

import io.h2h.sandbox.system.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;

/** The Karaf home of a node that a release with no HTTP listener made. It is set aside whole, and a new one takes over. */
record FormerHome(Node node) {
    private static final Pattern OWN_SETTINGS =
            Pattern.compile("io\\.h2h\\..+\\.cfg|(keys|users|system)\\.properties|host\\.key.*");

    static boolean servesHttp(Node node) {
        return Files.exists(node.home().resolve("system/io/h2h/h2h-http"));
    }

    Path path() {
        return node.home().resolveSibling(node.name() + ".former");
    }

    /** Returns whether it did; a running node is left alone. */
    boolean setAside() throws IOException {
        if (!Files.exists(node.home()) || servesHttp(node) || node.daemon().isRunning()) {
            return false;
        }
        Files.move(node.home(), path());
        return true;
    }

    /** The user's settings, logins and dropped-in plugins, and the console's host key, which is pinned. */
    void carryOverTo(Path home) throws IOException {
        if (!Files.exists(path())) {
            return;
        }
        for (String folder : List.of("etc", "deploy")) {
            for (Path file : Folders.list(path().resolve(folder))) {
                if (Files.isRegularFile(file)
                        && (folder.equals("deploy")
                                || OWN_SETTINGS
                                        .matcher(file.getFileName().toString())
                                        .matches())) {
                    Files.copy(
                            file,
                            home.resolve(folder).resolve(file.getFileName()),
                            StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
    }
}
