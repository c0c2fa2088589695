package io.h2h.shell.upgrade;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** For each feature, the versions that this node ran before its upgrades. It is a file, so it outlives a restart. */
record History(Path file) {
    private static final int MAX_VERSIONS = 20;

    Optional<String> last(String feature) {
        return versions(read(), feature).stream().findFirst();
    }

    void push(String feature, String version) {
        if (!last(feature).equals(Optional.of(version))) {
            change(
                    feature,
                    earlier -> Stream.concat(Stream.of(version), earlier).limit(MAX_VERSIONS));
        }
    }

    void pop(String feature) {
        change(feature, earlier -> earlier.skip(1));
    }

    private void change(String feature, UnaryOperator<Stream<String>> edit) {
        Properties all = read();
        all.setProperty(feature, edit.apply(versions(all, feature).stream()).collect(Collectors.joining(" ")));
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        try {
            try (Writer out = Files.newBufferedWriter(draft)) {
                all.store(out, "The versions that h2h:rollback goes back to, the next one first");
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UpgradeFailure(file + " cannot be written", e);
        }
    }

    private Properties read() {
        Properties all = new Properties();
        if (Files.exists(file)) {
            try (Reader in = Files.newBufferedReader(file)) {
                all.load(in);
            } catch (IOException e) {
                throw new UpgradeFailure(file + " cannot be read", e);
            }
        }
        return all;
    }

    private static List<String> versions(Properties all, String feature) {
        return Splitter.on(' ').omitEmptyStrings().splitToList(all.getProperty(feature, ""));
    }
}
