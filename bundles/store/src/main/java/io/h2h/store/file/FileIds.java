package io.h2h.store.file;

import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** File ids rise with time and have a random part, so not even a restored database gives one out twice. */
public final class FileIds {
    private static final int RANDOM_BITS = 20;
    private static final Pattern TEXT = Pattern.compile("[0-9A-Za-z]{1,12}");

    private FileIds() {}

    public static long next(Instant now) {
        return now.toEpochMilli() << RANDOM_BITS | ThreadLocalRandom.current().nextLong(1L << RANDOM_BITS);
    }

    /** As operators and partners see it: twelve letters and digits. */
    public static String text(long id) {
        return Long.toString(id, Character.MAX_RADIX).toUpperCase(Locale.ROOT);
    }

    public static Optional<Long> parse(String text) {
        return TEXT.matcher(text).matches() ? Optional.of(Long.parseLong(text, Character.MAX_RADIX)) : Optional.empty();
    }
}
