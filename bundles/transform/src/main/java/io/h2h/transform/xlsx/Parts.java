package io.h2h.transform.xlsx;

import com.google.common.io.ByteSource;
import io.h2h.api.ErrorCode;
import io.h2h.api.GatewayException;
import io.h2h.api.Problem;
import io.h2h.transform.archive.ZipEntries;
import io.h2h.transform.xml.XmlCursor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;

/**
 * The files inside a workbook. A sheet usually comes before the texts that it refers to, and nothing decrypted may go to
 * disk, so the workbook is held in memory, still packed.
 */
final class Parts {
    private static final int MAX_PACKED_BYTES = 32 << 20;
    private static final long MAX_EXPANDED_BYTES = 512L << 20;
    private static final int CHUNK_BYTES = 128 << 10;

    private final ByteSource packed;
    private final Map<String, Part> parts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private record Part(long offset, long expandedBytes) {}

    @FunctionalInterface
    interface PartReader<T> {
        T read(XmlCursor xml) throws IOException;
    }

    Parts(InputStream content, Room room) throws IOException {
        packed = load(content, room);
        try (ZipEntries zip = new ZipEntries("xlsx", packed.openStream(), MAX_EXPANDED_BYTES)) {
            for (ZipArchiveEntry entry = zip.next(); entry != null; entry = zip.next()) {
                Part part = new Part(
                        entry.getLocalHeaderOffset(), zip.content().transferTo(OutputStream.nullOutputStream()));
                if (parts.put(entry.getName(), part) != null) {
                    throw damaged("it holds " + Problem.quote(entry.getName()) + " twice");
                }
            }
        }
    }

    static GatewayException damaged(String cause) {
        return new GatewayException(ErrorCode.FILE_001, "The workbook is damaged: " + cause + ".");
    }

    /** A row number, a style or the like. */
    static int index(String text) {
        int index;
        try {
            index = Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw damaged(Problem.quote(text) + " stands where a whole number belongs");
        }
        if (index < 0) {
            throw damaged("it has the negative index " + index);
        }
        return index;
    }

    static boolean isTrue(String attribute) {
        return attribute.equals("1") || attribute.equals("true");
    }

    boolean has(String name) {
        return parts.containsKey(name);
    }

    <T> T read(String name, long maxBytes, PartReader<T> reader) throws IOException {
        if (part(name).expandedBytes() > maxBytes) {
            throw new GatewayException(
                    ErrorCode.FILE_005,
                    "The workbook's part " + Problem.quote(name) + " is larger than " + maxBytes + " bytes.");
        }
        return read(name, UnaryOperator.identity(), reader);
    }

    <T> T read(String name, UnaryOperator<InputStream> limit, PartReader<T> reader) throws IOException {
        try (ZipEntries zip = new ZipEntries(
                "xlsx", packed.slice(part(name).offset(), MAX_PACKED_BYTES).openStream(), MAX_EXPANDED_BYTES)) {
            zip.next();
            try (XmlCursor xml = new XmlCursor(limit.apply(zip.content()))) {
                return reader.read(xml);
            }
        }
    }

    private Part part(String name) {
        Part part = parts.get(name);
        if (part == null) {
            throw damaged("it lacks the part " + Problem.quote(name));
        }
        return part;
    }

    private static ByteSource load(InputStream content, Room room) throws IOException {
        List<ByteSource> chunks = new ArrayList<>();
        for (byte[] chunk = content.readNBytes(CHUNK_BYTES);
                chunk.length > 0;
                chunk = content.readNBytes(CHUNK_BYTES)) {
            if (chunks.size() == MAX_PACKED_BYTES / CHUNK_BYTES) {
                throw new GatewayException(
                        ErrorCode.FILE_005,
                        "The workbook is larger than " + MAX_PACKED_BYTES + " bytes; CSV has no such limit.");
            }
            room.take(chunk.length);
            chunks.add(ByteSource.wrap(chunk));
        }
        return ByteSource.concat(chunks);
    }
}
