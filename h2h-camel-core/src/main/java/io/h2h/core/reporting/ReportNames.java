package io.h2h.core.reporting;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.h2h.api.report.Report;
import io.h2h.store.file.ReportTable;
import io.h2h.store.file.StoredFile;
import java.util.Locale;
import java.util.regex.Pattern;

/** Report names, made from the name that the partner gave its file. */
final class ReportNames {
    private static final Pattern EXTENSIONS = Pattern.compile("(?i)(\\.[a-z][a-z0-9]{0,5})??(\\.(pgp|gpg|asc))?$");
    private static final Pattern UNSAFE = Pattern.compile("^\\.|[^\\p{L}\\p{M}\\p{N} ._+=,@()#&-]");
    /** The name and its suffixes must fit the 255 bytes that file systems allow. */
    private static final int MAX_STEM_BYTES = 180;

    private ReportNames() {}

    /** {@code NAME.<unique>.<kind>}: the received and the final report of a file share their unique part. */
    static String baseName(StoredFile file, ReportTable.Owed report) {
        String stem = UNSAFE.matcher(EXTENSIONS.matcher(file.arrival().name()).replaceFirst(""))
                .replaceAll("_");
        while (stem.getBytes(UTF_8).length > MAX_STEM_BYTES) {
            stem = stem.substring(0, stem.offsetByCodePoints(stem.length(), -1));
        }
        String unique = report.kind() == Report.Kind.UPDATE ? file.textId() + "-" + report.number() : file.textId();
        return (stem.isEmpty() ? "file" : stem) + "." + unique + "."
                + report.kind().name().toLowerCase(Locale.ROOT);
    }
}
