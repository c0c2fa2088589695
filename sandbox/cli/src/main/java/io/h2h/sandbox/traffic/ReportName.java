package io.h2h.sandbox.traffic;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a report's name tells: the file that it answers, the gateway's id for that file, and the report's kind. */
record ReportName(String stem, String fileId, String kind) {
    static final String RECEIVED = "received";
    static final String FINAL = "final";

    private static final Pattern SHAPE = Pattern.compile("([^.]+)\\.([^.]+)\\.([^.]+)\\.xml\\.pgp");

    static Optional<ReportName> parse(String name) {
        Matcher parts = SHAPE.matcher(name);
        return parts.matches()
                ? Optional.of(new ReportName(parts.group(1), parts.group(2), parts.group(3)))
                : Optional.empty();
    }
}
