package io.h2h.config;

import java.util.List;

/** A value with the line that it was read from. */
record Located<T>(T value, int line) {
    static <T> List<T> values(List<Located<T>> all) {
        return all.stream().map(Located::value).toList();
    }

    static <T> List<T> distinctValues(List<Located<T>> all) {
        return values(all).stream().distinct().toList();
    }
}
