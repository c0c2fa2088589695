package io.h2h.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Addresses within the console. */
final class Links {

    static final String ROOT = "/console";

    private static final Pattern OWN = Pattern.compile(ROOT + "/[\\w/-]*(\\?[\\w%&=+.*~-]*)?");

    /** One of several links, of which one is where the visitor is. */
    record Tab(String label, String href, boolean current, long count) {}

    private Links() {}

    /** The query is names and values in turn; a name whose value is null or empty is left out. */
    static String to(String path, @Nullable Object... query) {
        StringJoiner parameters = new StringJoiner("&", "?", "").setEmptyValue("");
        for (int i = 0; i < query.length; i += 2) {
            String value = Objects.toString(query[i + 1], "");
            if (!value.isEmpty()) {
                parameters.add(query[i] + "=" + URLEncoder.encode(value, UTF_8));
            }
        }
        return ROOT + path + parameters;
    }

    /** The link with a page's cursor; null after the last page. */
    static @Nullable String next(String link, @Nullable Object after) {
        return after == null
                ? null
                : link + (link.contains("?") ? "&" : "?") + "after=" + URLEncoder.encode(after.toString(), UTF_8);
    }

    /** The first page for anything that is not a page of the console. */
    static String ownOrHome(String address) {
        return OWN.matcher(address).matches() ? address : to("/");
    }
}
