package io.h2h.mapping;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.h2h.host.mapping.XmlElement;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Objects;
import org.osgi.framework.Bundle;

/** Copies this bundle's classes and libraries to its data folder, where a plain JVM can load them. */
final class WorkerFiles {
    private WorkerFiles() {}

    /** Returns the class path. */
    static String unpack(Bundle bundle) {
        Path folder = bundle.getDataFile("worker").toPath().toAbsolutePath();
        try {
            if (Files.exists(folder)) {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            }
            for (URL entry : Collections.list(bundle.findEntries("/", "*", true))) {
                if (entry.getPath().endsWith(".class") || entry.getPath().endsWith(".jar")) {
                    copy(entry, folder.resolve(entry.getPath().substring(1)));
                }
            }
            String shared = XmlElement.class.getName().replace('.', '/') + ".class";
            copy(Objects.requireNonNull(XmlElement.class.getResource("/" + shared)), folder.resolve(shared));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return folder + File.pathSeparator + folder + File.separator + "*";
    }

    private static void copy(URL source, Path target) throws IOException {
        MoreFiles.createParentDirectories(target);
        try (InputStream content = source.openStream()) {
            Files.copy(content, target);
        }
    }
}
