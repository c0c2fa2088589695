package io.h2h.config;

import io.h2h.api.Problem;
import java.util.List;
import java.util.Map;

/** A part of a YAML document, in which every scalar is text. Asking for the wrong kind throws a {@link Fault}. */
sealed interface Yaml {
    /** The key that it stands under; a list's items share the list's. */
    String name();

    int line();

    default String text() {
        throw fault("must be a single value");
    }

    default List<Yaml> items() {
        throw fault("must be a list, such as [a, b]");
    }

    default Map<String, Yaml> fields() {
        throw fault("must hold names and values");
    }

    /** The complaint continues a sentence that starts with the name. */
    default Fault fault(String complaint) {
        // A slip such as password:abc makes the secret part of the key.
        String firstWord = name().replaceFirst("(?s)([:=\\s]).+", "$1...");
        return new Fault(line(), Problem.quote(firstWord) + " " + complaint);
    }

    record Text(String name, int line, String text) implements Yaml {}

    record Items(String name, int line, List<Yaml> items) implements Yaml {}

    record Fields(String name, int line, Map<String, Yaml> fields) implements Yaml {}
}
