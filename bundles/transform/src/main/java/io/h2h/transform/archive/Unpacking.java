package io.h2h.transform.archive;

import com.google.common.io.ByteStreams;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.host.step.ContentKey;
import io.h2h.transform.BulkStream;
import io.h2h.transform.Content;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** Opens the gzip or zip around a payment file, as it streams by. */
public final class Unpacking {
    private static final Set<String> DESKTOP_FILES = Set.of(".DS_Store", "Thumbs.db", "desktop.ini");
    /** How far an entry is read beyond the point where its reader stopped. */
    private static final long MAX_UNREAD_BYTES = 64L << 20;

    private Unpacking() {}

    @FunctionalInterface
    public interface Reader {
        void read(Content content) throws IOException;
    }

    /** Returns the key of what was unpacked, which unlike the archive is the same each time; empty with no archive. */
    public static Optional<UUID> read(Content file, Reader reader) throws IOException {
        return switch (Packaging.of(file.head())) {
            case GZIP -> Optional.of(readGzip(file, reader));
            case ZIP -> Optional.of(readZip(file, reader));
            default -> {
                readBare(file, reader);
                yield Optional.empty();
            }
        };
    }

    private static UUID readGzip(Content file, Reader reader) throws IOException {
        Expansion expansion = new Expansion("gzip", file.stream(), Expansion.MAX_BYTES);
        try (InputStream gzip = expansion.guard(() -> GzipCompressorInputStream.builder()
                .setInputStream(expansion.packed())
                .setDecompressConcatenated(true)
                .get())) {
            return readInner(file.name(), expansion.bounded(gzip), reader);
        }
    }

    private static UUID readZip(Content file, Reader reader) throws IOException {
        try (ZipEntries zip = new ZipEntries("zip", file.stream(), Expansion.MAX_BYTES)) {
            String name = nextFile(zip);
            if (name == null) {
                throw new GatewayException(ErrorCode.FILE_004, "The zip holds no file.");
            }
            if (name.equals("mimetype")) {
                throw new GatewayException(
                        ErrorCode.FILE_003, "This is an OpenDocument file; save it as .xlsx or CSV.");
            }
            UUID key;
            try {
                key = readInner(name, zip.content(), reader);
            } catch (GatewayException e) {
                // A second file explains more than whatever is wrong with a first one such as README.txt.
                if (isAboutForm(e.problem().code()) && readsToEnd(zip.content())) {
                    requireNoOther(name, zip);
                }
                throw e;
            }
            requireNoOther(name, zip);
            return key;
        }
    }

    private static boolean isAboutForm(ErrorCode code) {
        return code == ErrorCode.FILE_001 || code == ErrorCode.FILE_003 || code == ErrorCode.FILE_004;
    }

    private static void requireNoOther(String first, ZipEntries zip) throws IOException {
        String second = nextFile(zip);
        if (second != null) {
            throw new GatewayException(
                    ErrorCode.FILE_003,
                    "The zip holds several files, " + Problem.quote(first) + " and " + Problem.quote(second)
                            + " among them. Send one payment file in each zip, or ask the bank for a flow that splits it.");
        }
    }

    private static @Nullable String nextFile(ZipEntries zip) throws IOException {
        for (ZipArchiveEntry entry = zip.next(); entry != null; entry = zip.next()) {
            String path = entry.getName().replace('\\', '/');
            String name = path.substring(path.lastIndexOf('/') + 1);
            if (!name.isEmpty()
                    && !path.startsWith("__MACOSX/")
                    && !name.startsWith("._")
                    && !DESKTOP_FILES.contains(name)) {
                return name;
            }
        }
        return null;
    }

    private static UUID readInner(String name, InputStream unpacked, Reader reader) throws IOException {
        ContentKey key = new ContentKey();
        InputStream keyed = new BulkStream() {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int count = unpacked.read(buffer, offset, length);
                key.add(buffer, offset, Math.max(count, 0));
                return count;
            }
        };
        readBare(new Content(name, keyed), reader);
        if (!readsToEnd(keyed)) {
            throw new GatewayException(ErrorCode.FILE_005, "The file goes on far past its last payment.");
        }
        return key.finish();
    }

    private static boolean readsToEnd(InputStream content) throws IOException {
        return ByteStreams.exhaust(ByteStreams.limit(content, MAX_UNREAD_BYTES)) < MAX_UNREAD_BYTES;
    }

    private static void readBare(Content content, Reader reader) throws IOException {
        switch (Packaging.of(content.head())) {
            case NONE, WORKBOOK -> reader.read(content);
            case GZIP, ZIP ->
                throw new GatewayException(
                        ErrorCode.FILE_005, "The archive holds another archive; pack the file once.");
            case COMPOUND_FILE ->
                throw new GatewayException(
                        ErrorCode.FILE_003,
                        "This is an old .xls workbook, or one with a password; save it as .xlsx with none.");
            case OTHER_ARCHIVE ->
                throw new GatewayException(
                        ErrorCode.FILE_003,
                        "This is a tar, 7z, rar, xz or bzip2 archive; only gzip and zip are opened.");
        }
    }
}
