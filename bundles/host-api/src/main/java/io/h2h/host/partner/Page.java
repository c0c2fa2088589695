package io.h2h.host.partner;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A part of a list.
 *
 * @param next where the next part starts, in letters and digits; null after the last
 */
public record Page<T>(List<T> items, @Nullable String next) {
    public static final int DEFAULT_ITEMS = 100;
    public static final int MAX_ITEMS = 1000;
}
