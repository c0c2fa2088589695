package io.h2h.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.h2h.api.report.Cells;
import io.h2h.api.report.ReportFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A ZIP that ends with the SHA-256 sums of its entries, and is safe to unpack and to open in a spreadsheet. */
final class EvidenceZip implements AutoCloseable {
    private static final int MAX_NAME_CHARS = 150;
    private static final Pattern UNSAFE_IN_NAME = Pattern.compile("[^A-Za-z0-9._-]|^\\.|\\.$");

    private final ZipOutputStream zip;
    private final StringBuilder sums = new StringBuilder();

    /** The rows of a table. */
    interface Rows {
        void add(Object... cells);
    }

    EvidenceZip(OutputStream out) {
        zip = new ZipOutputStream(out);
        zip.setLevel(Deflater.BEST_SPEED);
    }

    /** A partner's name for a file, as one harmless part of a path. */
    static String safeName(String name) {
        String end = name.substring(Math.max(0, name.length() - MAX_NAME_CHARS));
        return end.isEmpty() ? "_" : UNSAFE_IN_NAME.matcher(end).replaceAll("_");
    }

    void add(String path, ReportFile.Content content) throws IOException {
        zip.putNextEntry(new ZipEntry(path));
        HashingOutputStream hashed = new HashingOutputStream(Hashing.sha256(), zip);
        content.writeTo(hashed);
        sums.append(hashed.hash()).append("  ").append(path).append('\n');
    }

    void addTable(String path, List<String> columns, Consumer<Rows> rows) throws IOException {
        add(path, out -> {
            CsvWriter csv = CsvWriter.builder().build(out, UTF_8);
            try {
                csv.writeRecord(columns);
                rows.accept(cells -> csv.writeRecord(Arrays.stream(cells)
                        .map(cell -> Cells.inert(cell.toString()))
                        .toList()));
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
            csv.flush();
        });
    }

    /** Only a whole export has this. */
    void addManifest() throws IOException {
        zip.putNextEntry(new ZipEntry("SHA256SUMS"));
        zip.write(sums.toString().getBytes(UTF_8));
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
