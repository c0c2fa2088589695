package io.h2h.fileadapter;

import io.h2h.api.report.ReportFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;

/**
 * A flat set of regular files, here or on a server; sub-folders and links do not show. One thread uses it at a time, and
 * any may close it. A call on a file that is not there throws {@link NoSuchFileException}.
 */
interface Folder extends AutoCloseable {
    /**
     * A file at one moment.
     *
     * @param stamp differs when the file was touched or replaced; says nothing of its age
     */
    record Entry(String name, long size, String stamp) {
        boolean looksLike(Entry other) {
            return size == other.size && stamp.equals(other.stamp);
        }
    }

    /** The folder as a whole is out of reach, so there is no point in trying its next file. */
    final class Unreachable extends IOException {
        private static final long serialVersionUID = 1L;

        Unreachable(String reason, Throwable cause) {
            super(reason, cause);
        }
    }

    List<Entry> list() throws IOException;

    Optional<Entry> find(String name) throws IOException;

    /** Exactly the first {@code length} bytes of a file. */
    LocalBytes read(String name, long length) throws IOException;

    /** Creates a file, as durably as the place allows. */
    void write(String name, ReportFile.Content content) throws IOException;

    void rename(String from, String to) throws IOException;

    void deleteIfPresent(String name) throws IOException;

    /** Makes the renames so far outlast a power cut, where the place allows. */
    void sync() throws IOException;

    /** Never blocks, and ends any wait for a server. */
    @Override
    void close();
}
