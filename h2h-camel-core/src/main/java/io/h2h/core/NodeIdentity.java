package io.h2h.core;

import com.google.common.hash.Hashing;
import io.h2h.store.Database;
import io.h2h.store.node.NodeTable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Names this start of the process, and confirms the death of the one before it in the same Karaf home. Karaf's lock
 * lets one process at a time run there, so that one can send nothing more, and its doubts can be settled.
 */
final class NodeIdentity {
    private NodeIdentity() {}

    static String establish(String name, Path dataFolder, Database database) throws IOException {
        String process = ManagementFactory.getRuntimeMXBean().getName() + "/"
                + ManagementFactory.getRuntimeMXBean().getStartTime();
        String id = name + "#"
                + Hashing.murmur3_128().hashUnencodedChars(process).toString().substring(0, 8);
        // A copy of the home, on another machine or in another folder, is not the same home.
        String home = process.replaceFirst("^\\d+", "").replaceFirst("/\\d+$", "") + dataFolder.toRealPath();
        Path marker = dataFolder.resolve("h2h-node");
        List<String> before = Files.exists(marker) ? Files.readAllLines(marker) : List.of();
        Database.patiently(() -> database.run(tx -> {
            if (before.size() == 2
                    && before.get(1).equals(home)
                    && !before.get(0).equals(id)) {
                NodeTable.confirmDead(tx, before.get(0));
            }
            NodeTable.beat(tx, id);
        }));
        Files.write(marker, List.of(id, home));
        return id;
    }
}
