package io.h2h.flows.content;

import com.google.common.collect.AbstractIterator;
import io.h2h.flows.plan.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a stream while it is read. */
public final class Fragments {
    private static final Map<String, String> TYPES_BY_EXTENSION = Map.of(
            "ndjson", "application/x-ndjson",
            "jsonl", "application/x-ndjson",
            "json", "application/json",
            "xml", "application/xml",
            "csv", "text/csv",
            "txt", "text/plain",
            "zip", "application/zip");
    private static final Pattern EXTENSION = Pattern.compile("\\.(\\w+?)(\\.(pgp|gpg|asc))?$");

    private Fragments() {}

    /** The kind is {@code ndjson}, {@code lines}, {@code chunks}, {@code zip} or {@code auto}. */
    public static Iterator<Fragment> of(String kind, InputStream source, String contentType, int group, Limits limits) {
        return switch (kind.equals("auto") ? kindOf(contentType) : kind) {
            case "ndjson" -> new Lines(source, true, group, limits.bodyBytes());
            case "lines" -> new Lines(source, false, group, limits.bodyBytes());
            case "zip" -> new ZipEntries(source, limits);
            default -> chunks(source, limits.chunkBytes());
        };
    }

    /** Whether a fragment is spoilt by looking for the next. */
    public static boolean areStreams(Iterator<Fragment> fragments) {
        return fragments instanceof ZipEntries;
    }

    public static String contentTypeOf(String fileName) {
        Matcher extension = EXTENSION.matcher(fileName.toLowerCase(Locale.ROOT));
        return TYPES_BY_EXTENSION.getOrDefault(extension.find() ? extension.group(1) : "", "application/octet-stream");
    }

    private static String kindOf(String contentType) {
        String type = contentType.toLowerCase(Locale.ROOT);
        if (type.contains("ndjson") || type.contains("jsonl")) {
            return "ndjson";
        }
        if (type.startsWith("application/zip")) {
            return "zip";
        }
        return type.startsWith("text/") ? "lines" : "chunks";
    }

    private static Iterator<Fragment> chunks(InputStream source, int size) {
        return new AbstractIterator<>() {
            private long offset;

            @Override
            protected @Nullable Fragment computeNext() {
                try {
                    byte[] chunk = source.readNBytes(size);
                    offset += chunk.length;
                    return chunk.length == 0 ? endOfData() : new Fragment(chunk, offset - chunk.length, 0, "");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }
}
