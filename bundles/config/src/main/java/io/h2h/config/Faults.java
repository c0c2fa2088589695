package io.h2h.config;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Collects what is wrong with a document, so that one refusal names it all. */
final class Faults {
    static final int MAX_SHOWN = 20;

    private final List<Fault> shown = new ArrayList<>();
    private int count;

    void add(Fault fault) {
        if (count++ < MAX_SHOWN) {
            shown.add(fault);
        }
    }

    void add(int line, String cause) {
        add(new Fault(line, cause));
    }

    int count() {
        return count;
    }

    /** Empty if the reader threw or added a fault, so that nothing is judged by a part that was only half read. */
    <T> Optional<T> read(Yaml value, Function<Yaml, T> reader) {
        int before = count;
        try {
            T result = reader.apply(value);
            return count == before ? Optional.of(result) : Optional.empty();
        } catch (Fault fault) {
            add(fault);
            return Optional.empty();
        }
    }

    /** The items of a list that could be read. */
    <T> List<Located<T>> readEach(Yaml list, Function<Yaml, T> reader) {
        List<Located<T>> found = new ArrayList<>();
        for (Yaml item : list.items()) {
            read(item, reader).ifPresent(value -> found.add(new Located<>(value, item.line())));
        }
        return found;
    }

    void refuseIfAny() {
        if (count > 0) {
            String lines = shown.stream()
                    .sorted(Comparator.comparingInt(Fault::line))
                    .map(Fault::getMessage)
                    .distinct()
                    .collect(Collectors.joining("\n"));
            throw new IllegalArgumentException(
                    count > MAX_SHOWN ? lines + "\nAnd " + (count - MAX_SHOWN) + " more." : lines);
        }
    }
}
