package io.h2h.transform.archive;

import com.google.common.io.ByteStreams;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.jspecify.annotations.Nullable;

/** Walks a zip from its start. Unlike the JDK's reader, this one takes streamed Zip64 and Windows's Deflate64. */
public final class ZipEntries implements AutoCloseable {
    private static final int MAX_ENTRIES = 1000;
    private static final int MAX_NAME_CHARS = 1024;
    private static final Set<Integer> METHODS =
            Set.of(ZipMethod.STORED.getCode(), ZipMethod.DEFLATED.getCode(), ZipMethod.ENHANCED_DEFLATED.getCode());

    private final Expansion expansion;
    private final ZipArchiveInputStream zip;
    private final CheckedInputStream content;
    private @Nullable ZipArchiveEntry entry;
    private int count;

    public ZipEntries(String kind, InputStream packed, long maxExpandedBytes) {
        expansion = new Expansion(kind, packed, maxExpandedBytes);
        zip = new ZipArchiveInputStream(expansion.packed()) {
            /** Its library is not embedded, and such an entry is refused before it is read. */
            @Override
            protected InputStream createZstdInputStream(InputStream in) {
                return InputStream.nullInputStream();
            }
        };
        content = new CheckedInputStream(expansion.bounded(zip), new CRC32());
    }

    /** Proves the entry before, and moves on. Null after the last one. */
    public @Nullable ZipArchiveEntry next() throws IOException {
        ZipArchiveEntry before = entry;
        if (before != null) {
            ByteStreams.exhaust(content);
        }
        entry = expansion.guard(zip::getNextEntry);
        if (before != null && before.getCrc() != content.getChecksum().getValue()) {
            throw new GatewayException(
                    ErrorCode.FILE_001,
                    "The entry " + Problem.quote(before.getName()) + " is damaged: its checksum is wrong.");
        }
        content.getChecksum().reset();
        if (entry != null) {
            admit(entry);
        } else {
            requireEnd();
        }
        return entry;
    }

    /** The current entry's. */
    public InputStream content() {
        return content;
    }

    /** Leaves the source open. */
    @Override
    public void close() throws IOException {
        zip.close();
    }

    private void admit(ZipArchiveEntry next) {
        if (++count > MAX_ENTRIES || next.getName().length() > MAX_NAME_CHARS) {
            throw new GatewayException(
                    ErrorCode.FILE_005,
                    "The archive has more than " + MAX_ENTRIES + " entries, or a name of more than " + MAX_NAME_CHARS
                            + " characters.");
        }
        if (!METHODS.contains(next.getMethod()) || !zip.canReadEntryData(next)) {
            throw new GatewayException(
                    ErrorCode.FILE_003,
                    "The entry " + Problem.quote(next.getName())
                            + (next.getGeneralPurposeBit().usesEncryption()
                                    ? " has a password; OpenPGP protects the file already."
                                    : " is packed in a way that cannot be read; use the usual one, Deflate."));
        }
    }

    /** A second archive appended to the first would otherwise be dropped in silence. */
    private void requireEnd() throws IOException {
        int next;
        do {
            next = expansion.packed().read();
        } while (next == 0);
        if (next > 0) {
            throw new GatewayException(ErrorCode.FILE_001, "The file goes on after the end of its zip archive.");
        }
    }
}
