package io.h2h.sandbox.traffic;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a report's name tells: the file that it answers, the gateway's id for that file, and the report's kind.
 *
 * @param number rises from one update to the next; 0 for the other kinds
 */
record ReportName(String stem, String fileId, String kind, int number) {
    static final String RECEIVED = "received";
    static final String FINAL = "final";
    static final String UPDATE = "update";

    private static final Pattern SHAPE = Pattern.compile("([^.]+)\\.([^.-]+)(?:-(\\d{1,9}))?\\.([^.]+)\\.xml\\.pgp");

    static Optional<ReportName> parse(String name) {
        Matcher parts = SHAPE.matcher(name);
        return parts.matches()
                ? Optional.of(new ReportName(
                        parts.group(1),
                        parts.group(2),
                        parts.group(4),
                        parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3))))
                : Optional.empty();
    }
}
