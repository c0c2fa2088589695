package io.h2h.transform.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.stream.Stream;

/** What a file's first bytes say that it is wrapped in. */
public enum Packaging {
    NONE,
    GZIP,
    ZIP,
    /** A zip too, but one that is a file format. */
    WORKBOOK,
    /** The container of .xls files, and of any workbook with a password. */
    COMPOUND_FILE,
    OTHER_ARCHIVE;

    private static final int FIRST_NAME_OFFSET = 30;
    private static final int TAR_MARK_OFFSET = 257;

    public static Packaging of(byte[] head) {
        String start = new String(head, ISO_8859_1);
        if (start.startsWith("\037\213")) {
            return GZIP;
        } else if (start.startsWith("PK\3\4") || start.startsWith("PK\5\6")) {
            boolean workbook = Stream.of("[Content_Types].xml", "_rels/", "docProps/", "xl/", "customXml/")
                    .anyMatch(part -> start.startsWith(part, FIRST_NAME_OFFSET));
            return workbook ? WORKBOOK : ZIP;
        } else if (start.startsWith("\320\317\021\340")) {
            return COMPOUND_FILE;
        }
        boolean other = Stream.of("7z\274\257", "Rar!\032", "\3757zXZ").anyMatch(start::startsWith)
                || (start.startsWith("BZh") && start.startsWith("1AY&SY", 4))
                || start.startsWith("ustar\0", TAR_MARK_OFFSET)
                || start.startsWith("ustar  \0", TAR_MARK_OFFSET);
        return other ? OTHER_ARCHIVE : NONE;
    }
}
