package io.h2h.websocket;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in a partner's stream.
 *
 * @param given how many of the entry's events lie before this place, or {@link #ALL}
 */
record EventId(long seq, long tag, int given) {
    static final int ALL = 0;

    private static final Pattern TEXT = Pattern.compile("([0-9]{1,18})-([0-9a-f]{1,15})-([0-9]{1,9})");

    static Optional<EventId> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        return parts.matches()
                ? Optional.of(new EventId(
                        Long.parseLong(parts.group(1)),
                        Long.parseLong(parts.group(2), 16),
                        Integer.parseInt(parts.group(3))))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return seq + "-" + Long.toHexString(tag) + "-" + given;
    }
}
