package io.h2h.rest;

import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One method on one path.
 *
 * @param path as in the OpenAPI document, with at most one placeholder in braces
 * @param parameters the names that its query may have
 */
record Operation(String method, String path, Set<String> parameters, Consumer<Call> action) {
    /** What stands for the placeholder, or null if this is another path. */
    @Nullable
    String idIn(String requested) {
        int start = path.indexOf('{');
        if (start < 0) {
            return path.equals(requested) ? "" : null;
        }
        String tail = path.substring(path.indexOf('}') + 1);
        int end = requested.length() - tail.length();
        if (end <= start || !requested.regionMatches(0, path, 0, start) || !requested.endsWith(tail)) {
            return null;
        }
        String id = requested.substring(start, end);
        return id.contains("/") ? null : id;
    }
}
