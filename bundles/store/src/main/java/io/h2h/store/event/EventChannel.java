package io.h2h.store.event;

import io.h2h.api.Settings;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Where the events with some codes go.
 *
 * @param codes sorted, and at least one
 * @param settings single values only
 */
public record EventChannel(String name, String type, List<String> codes, Settings settings) {
    public static final Pattern CODE = Pattern.compile("[A-Z][A-Z0-9_]{0,63}");
    public static final String CODE_IN_WORDS = "up to 64 capitals, digits or '_', starting with a capital";
}
