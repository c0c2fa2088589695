package io.h2h.transform.records;

import io.h2h.api.InvalidSetting;
import io.h2h.api.Settings;
import java.util.Optional;
import java.util.function.Function;

/**
 * Where a header or trailer states a file's figures.
 *
 * @param <P> a place in a row
 * @param marker the text by which the row is known
 */
public record TotalsRow<P>(String name, String marker, Optional<P> count, Optional<P> sum, Optional<P> messageId) {
    /** Reads the setting {@code header} or {@code trailer}; {@code places} makes a place of a key and its value. */
    public static <P> Optional<TotalsRow<P>> of(Settings settings, String name, PlaceReader<P> places) {
        if (!settings.has(name)) {
            return Optional.empty();
        }
        Settings row = settings.section(name);
        row.allowOnly("marker", "count", "sum", "messageId");
        String marker = row.text("marker").strip();
        if (marker.isEmpty()) {
            throw new InvalidSetting("marker", "must be the text that the " + name + " starts with");
        }
        Function<String, Optional<P>> place =
                key -> row.has(key) ? Optional.of(places.read(key, row.text(key).strip())) : Optional.empty();
        return Optional.of(
                new TotalsRow<>(name, marker, place.apply("count"), place.apply("sum"), place.apply("messageId")));
    }

    @FunctionalInterface
    public interface PlaceReader<P> {
        P read(String key, String text);
    }
}
