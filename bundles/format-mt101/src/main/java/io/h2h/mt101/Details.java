package io.h2h.mt101;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the gateway does not act on but clearing may need, under the keys that a pain.001 gives it. */
final class Details {
    private final Map<String, String> values = new HashMap<>();

    void add(String key, String value) {
        if (!value.isEmpty()) {
            values.merge(key, value, (earlier, later) -> earlier + " | " + later);
        }
    }

    void add(String key, @Nullable Tag tag) {
        if (tag != null) {
            add(key, tag.onOneLine());
        }
    }

    Map<String, String> all() {
        return values;
    }
}
