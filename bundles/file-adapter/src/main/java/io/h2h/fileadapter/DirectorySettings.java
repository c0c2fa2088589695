package io.h2h.fileadapter;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** The settings of a {@code directory} channel. */
record DirectorySettings(Path inbox, Path outbox, Timing timing) {
    static final String TYPE = "directory";

    static DirectorySettings of(Settings settings) {
        settings.allowOnly(Timing.keysAnd("inbox", "outbox"));
        Path inbox = path(settings, "inbox");
        Path outbox = path(settings, "outbox");
        requireApart(inbox.normalize(), outbox.normalize());
        return new DirectorySettings(inbox, outbox, Timing.of(settings));
    }

    static void requireApart(Object inbox, Object outbox) {
        if (inbox.equals(outbox)) {
            throw new InvalidSetting("outbox", "must not be the inbox, or reports would be taken for payment files");
        }
    }

    private static Path path(Settings settings, String key) {
        Path path;
        try {
            path = Path.of(settings.text(key));
        } catch (InvalidPathException e) {
            throw new InvalidSetting(key, "is not a path: " + e.getReason());
        }
        if (!path.isAbsolute()) {
            throw new InvalidSetting(key, "must be an absolute path");
        }
        return path;
    }
}
