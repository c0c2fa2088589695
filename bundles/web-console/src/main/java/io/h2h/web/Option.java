package io.h2h.web;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One choice of a list in a form. */
record Option(String value, boolean selected) {

    static List<Option> of(Stream<String> values, @Nullable String chosen) {
        return values.map(value -> new Option(value, value.equals(chosen))).toList();
    }
}
